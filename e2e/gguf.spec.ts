import { encodeGguf, tinyGguf } from '../test/tiny-gguf';
import { expect, test } from './helpers';

const FILE = Buffer.from(encodeGguf(tinyGguf('llama3', 'Q8_0')));

test('a GGUF file writes the steps, and a cut one changes nothing', async ({ page, ui }) => {
  await ui.chooseModels({ PRM: 'none', Generator: 'other' }, async () => {
    await page
      .getByLabel('GGUF file on this computer')
      .setInputFiles({ name: 'cut.gguf', mimeType: '', buffer: FILE.subarray(0, 100_000) });
    await expect(page.getByRole('alert')).toContainText('cut.gguf is cut short');
  });
  await expect(ui.models).not.toContainText('gguf');

  await ui.openFile(FILE, 'tiny.gguf');
  await expect(ui.models).toContainText('tiny.gguf · CPU');
  await ui.limitRuns({ budget: 1, steps: 1, stepTokens: 8 });
  await ui.button('Run').click();
  await expect(page.getByText('Written by tiny.gguf').first()).toBeVisible({ timeout: 120_000 });
});
