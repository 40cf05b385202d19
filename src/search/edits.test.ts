import { expect, it } from 'vitest';
import { inOrder, search, shapeOf } from '../../test/scripted-models';
import { applyEvent } from '../run/tree';
import { maths } from '../tasks/maths';
import { planEdit } from './edits';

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

it('refuses an empty step', async () => {
  const tree = await chain();
  expect(() => planEdit(tree, tree.nodes[1], [], { action: 'rewrite', text: ' ' }, maths)).toThrow(
    'cannot be empty',
  );
});
