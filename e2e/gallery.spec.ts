import { expect, readRecording, test, unreadableSteps } from './helpers';

test.use({ asShipped: true });

test('every recording in the shipped gallery opens, and shows how it ended', async ({ page, ui }) => {
  for (const { title, note } of readRecording('index', 'public/recordings').toReversed()) {
    await ui.button('Examples').click();
    await page.getByRole('button', { name: title }).click();
    await expect(page.getByRole('region', { name: 'About this run' })).toContainText(note);
    await expect(page.locator('.outcome').last()).toContainText(/answer|found|Tests (pass|fail)/i);
  }
});

test('the opening run leads to the counts of its own model', async ({ page, ui }) => {
  await expect(ui.search).toBeVisible();
  await page.getByRole('link', { name: 'see the counts' }).click();
  await expect(page.getByRole('region', { name: 'Results' })).toContainText('OLMo 2 1B with the PRM');
});

test('the lesson’s outcome model can be tried, and leaving opens the whole recording', async ({
  page,
  ui,
}) => {
  await page.goto('/#lesson=3');
  await page.getByRole('button', { name: /ORM/ }).click();
  await ui.button('Tally').click();
  await expect(page.locator('.tally')).toContainText('By the best ORM score');
  await expect(page.locator('.tally')).not.toContainText('Before Continue');
  await ui.button('Leave the lesson').click();
  await expect(page).toHaveURL(/#example=outcome$/);
  await expect(page.getByRole('tree')).toHaveCount(2);
  await expect(page.locator('.reason')).toContainText('Stopped');
  await ui.button('Previous event').click();
  await expect(page.locator('.reason')).toContainText('OLMo 2 1B ORM scored step');
});

test('every step of the opening run is whole, uncovered and readable on a projector', async ({
  page,
  ui,
}) => {
  const [{ id }] = readRecording('index', 'public/recordings');
  const events = readRecording(id, 'public/recordings').runs.flatMap((run) => run.events);
  for (const isPresenting of [false, true]) {
    if (isPresenting) await ui.button('Present').click();
    for (const [width, height] of [
      [1280, 720],
      [1366, 768],
    ]) {
      await page.setViewportSize({ width, height });
      await expect(page.getByRole('treeitem', { name: /^Step/ })).toHaveCount(
        events.filter(({ type }) => type === 'added').length,
      );
      await expect.poll(() => unreadableSteps(page)).toEqual([]);
    }
  }
});
