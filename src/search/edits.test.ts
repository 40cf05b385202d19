import { expect, it } from 'vitest';
import { emptyRun, inOrder, search, shapeOf } from '../../test/scripted-models';
import { applyEvent, foldEvents } from '../run/fold';
import { code } from '../tasks/code';
import { maths } from '../tasks/maths';
import { pastedSolution, planEdit } from './edits';
import { performOn } from './perform';

const chain = async () => (await search(inOrder('a b c!'), { method: 'cot' })).tree;

it.each([
  [{ action: 'rewrite', text: ' x ' }, 'a(b(c!) x(c!))'],
  [{ action: 'insert', text: 'x' }, 'a(b(c! x(c!)))'],
  [{ action: 'split', texts: ['x', 'y'] }, 'a(b(c!) x(y(c!)))'],
  [{ action: 'merge' }, 'a(b(c!) b c!)'],
  [{ action: 'delete' }, 'a(b(c!) c!)'],
])('%o makes a branch beside the original, which undo hides and redo shows', async (edit, shape) => {
  const tree = await chain();
  applyEvent(tree, planEdit(tree, tree.nodes[2], [tree.nodes[3]], edit, maths));
  expect(shapeOf(tree.nodes[0])).toBe(shape);
  expect(tree.nodes.slice(4).map(({ verdict }) => verdict)).toEqual(tree.nodes.slice(4).map(() => undefined));
  expect(tree.nodes.at(-1).ends).toBe(true);
  applyEvent(tree, { type: 'undone', node: 4 });
  expect(shapeOf(tree.nodes[0])).toBe('a(b(c!))');
  applyEvent(tree, { type: 'redone', node: 4 });
  expect(shapeOf(tree.nodes[0])).toBe(shape);
});

it('charges the scores of an edit to its steps, and not to the method', async () => {
  const tree = await chain();
  const before = { cost: tree.cost, prmCalls: tree.prmCalls };
  const cost = { generated: 0, scored: 5, ms: 40 };
  applyEvent(tree, planEdit(tree, tree.nodes[2], [tree.nodes[3]], { action: 'rewrite', text: 'x' }, maths));
  for (const node of [4, 5]) applyEvent(tree, { type: 'scored', node, verdict: tree.nodes[1].verdict, cost });
  expect(tree).toMatchObject(before);
  expect(tree.nodes.slice(4).map((node) => node.cost)).toEqual([cost, cost]);
});

it('ends at a step that now gives the answer, and at a rewritten last step', async () => {
  const tree = await chain();
  const rewrite = (id, text) =>
    planEdit(tree, tree.nodes[id], tree.nodes.slice(id + 1), { action: 'rewrite', text }, maths).steps;
  expect(rewrite(2, 'The answer is 4.')).toEqual([{ node: 4, text: 'The answer is 4.', ends: true }]);
  expect(rewrite(3, 'So she has 8.')).toEqual([{ node: 4, text: 'So she has 8.', ends: true }]);
});

it('brings back the earlier answer when the edit that a search started from is undone', async () => {
  const { run, tree } = await search(inOrder('a b!'));
  run.events.push(planEdit(tree, tree.nodes[1], [], { action: 'rewrite', text: 'x' }, maths));
  await performOn(run, { kind: 'search', from: 3 }, inOrder('y!'));
  const answerAfter = (...types) =>
    foldEvents([...run.events, ...types.map((type) => ({ type, node: 3 }))]).finished.answer;
  expect([answerAfter(), answerAfter('undone'), answerAfter('undone', 'redone')]).toEqual(['y!', 'b!', 'y!']);
});

it('revives a dead branch that is continued, and drops the answer that it leaves', async () => {
  const { run } = await search(inOrder('a b- c!'), { bandwidth: 1 });
  await performOn(run, { kind: 'search', from: 2 }, inOrder(''), { signal: AbortSignal.abort() });
  const tree = foldEvents(run.events);
  expect([shapeOf(tree.nodes[0]), tree.finished, tree.stopped.reason]).toEqual([
    'a(b-) c!',
    undefined,
    'user',
  ]);
});

it('takes a pasted solution as the chosen path', () => {
  expect(foldEvents([pastedSolution(['a', 'The answer is 2.'], maths)]).current).toMatchObject({
    depth: 2,
    ends: true,
  });
});

it('refuses an empty step', async () => {
  const tree = await chain();
  expect(() => planEdit(tree, tree.nodes[1], [], { action: 'rewrite', text: ' ' }, maths)).toThrow(
    'cannot be empty',
  );
});

it('ends a program after any line, and goes on after a last line that opens a block', async () => {
  const tree = await chain();
  const [, , middle, last] = tree.nodes;
  expect(planEdit(tree, middle, [last], { action: 'end' }, code)).toMatchObject({
    parent: middle.id,
    steps: [{ text: '', ends: true }],
  });
  const rewritten = (text) => planEdit(tree, last, [], { action: 'rewrite', text }, code).steps;
  expect(rewritten('\treturn 1 ')).toMatchObject([{ text: '    return 1', ends: true }]);
  expect(rewritten('    if n:  # why')).toMatchObject([{ ends: false }]);
});

it('keeps a try that ends apart from one that goes on after the same text', async () => {
  const sampleSteps = async (_, { seeds }) =>
    seeds.map((_, index) => ({ text: 'a', tokens: 1, ends: index === 0 }));
  const run = await performOn(
    emptyRun(),
    { kind: 'siblings', parent: 0, count: 3 },
    { ...inOrder(''), generator: { sampleSteps } },
  );
  expect(foldEvents(run.events).nodes.slice(1)).toMatchObject([
    { ends: true, samples: 1 },
    { ends: false, samples: 2 },
  ]);
});
