import { z } from 'zod';
import { InputError, validate } from '../../../run/errors';
import { Outline, type OutlineStep } from '../outline';
import { type Fields, has, type Importer, optional, tidy } from './importer';

const id = z.union([z.int(), z.string()], 'expected an id').transform(String);
const data = z
  .unknown()
  .optional()
  .transform((value) => Object(value ?? {}) as Fields);
const snapshotSchema = z.object({
  nodes: z.record(z.string(), z.object({ id, data, selected_edge: optional(id) })),
  edges: z.record(z.string(), z.object({ id, source: id, target: id, data })),
});
const logSchema = z.object({ logs: z.array(z.unknown()).min(1, 'there are none') });

type Edge = z.infer<typeof snapshotSchema>['edges'][string];

const NO_QUESTION = 'The log does not say what the problem was.';
const QUESTION_FIELDS = ['question', 'problem', 'prompt'];

/** llm-reasoners' TreeLog. Each entry is a whole copy of the tree, so the last is read. Its values are on its edges. */
export const treeLog: Importer = {
  id: 'llm-reasoners',
  name: 'llm-reasoners TreeLog',
  recognises: has('logs'),
  read(record, where) {
    const { logs } = validate(logSchema, record, where);
    const snapshot = validate(snapshotSchema, logs.at(-1), `${where}, in the last of "logs"`);
    const nodes = new Map(Object.values(snapshot.nodes).map((node) => [node.id, node]));
    const edges = Object.values(snapshot.edges);
    const targets = new Set(edges.map(({ target }) => target));
    const roots = [...nodes.values()].filter((node) => !targets.has(node.id));
    const notATree = new InputError(`${where}: its nodes and edges do not make one tree.`);
    if (roots.length !== 1 || targets.size < edges.length) throw notATree;

    const question = [record as Fields, roots[0].data]
      .flatMap((fields) => QUESTION_FIELDS.map((field) => fields[field]))
      .find((value) => typeof value === 'string' && value.trim() !== '');
    const outline = new Outline({ text: textOf(question) || newText(roots[0].data, {}) || NO_QUESTION });
    const valueField = edges.some((edge) => typeof edge.data.reward === 'number') ? 'reward' : 'Q';
    outline.valueKind = valueField === 'Q' ? 'q-value' : 'reward';
    outline.chosen = outline.root;

    const edgesFrom = new Map([...nodes.keys()].map((node) => [node, [] as Edge[]]));
    for (const edge of edges) edgesFrom.get(edge.source)?.push(edge);
    const queue = [{ node: roots[0], step: outline.root }];
    for (const { node, step: parent } of queue) {
      for (const edge of edgesFrom.get(node.id) ?? []) {
        const child = nodes.get(edge.target);
        if (!child) throw notATree;
        const value = edge.data[valueField];
        const step: OutlineStep = outline.append(parent, {
          text: textOf(edge.data.action) || newText(child.data, node.data) || '(not expanded)',
          value: typeof value === 'number' && Number.isFinite(value) ? value : undefined,
        });
        if (parent === outline.chosen && edge.id === node.selected_edge) outline.chosen = step;
        queue.push({ node: child, step });
      }
    }
    if (outline.size < edges.length) throw notATree;
    return outline;
  },
};

/** A state is free-form, and often holds all the steps so far. The step is what it has that its parent's has not. */
function newText(state: Fields, before: Fields): string {
  return Object.entries(state)
    .map(([field, value]) => [textOf(value), Object.hasOwn(before, field) ? textOf(before[field]) : ''])
    .map(([now, earlier]) => (now.startsWith(earlier) ? now.slice(earlier.length).trim() : now))
    .filter(Boolean)
    .join('\n');
}

function textOf(value: unknown): string {
  if (typeof value === 'string') return tidy(value);
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  return Object.values(Object(value ?? {}) as Fields)
    .map(textOf)
    .filter(Boolean)
    .join('\n');
}
