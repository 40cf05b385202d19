import { z } from 'zod';
import { checkAt, InputError, validate } from '../../../run/errors';
import type { Label } from '../../../run/events';
import { VALUE_KINDS, type ValueKind } from '../../../run/run';
import { taskById } from '../../../tasks';
import { type CsvRecord, readCsv } from '../../csv';
import type { Located } from '../../records';
import { Outline, type OutlineStep } from '../outline';
import { filledText, type Importer, text } from './importer';

const LABELS: Record<string, Label> = {
  positive: 'positive',
  true: 'positive',
  1: 'positive',
  '+': 'positive',
  neutral: 'neutral',
  0: 'neutral',
  negative: 'negative',
  false: 'negative',
  '-1': 'negative',
  '-': 'negative',
};
const OTHER_NAMES: Partial<Record<string, string>> = {
  question: 'problem',
  prompt: 'problem',
  score: 'prm_score',
};

/** An empty cell, or a missing column, is no value. */
const cell = <T>(schema: z.ZodType<T, string>): z.ZodType<T | undefined> =>
  z.preprocess(
    (value) => (typeof value === 'string' && value.trim().toLowerCase()) || undefined,
    schema.optional(),
  );
const number = cell(
  z
    .string()
    .transform((written) => (written === 'nan' ? undefined : Number(written.replace(',', '.'))))
    .refine((value) => value === undefined || Number.isFinite(value), 'expected a number'),
);
const rowSchema = z.object({
  problem: filledText,
  task: text.optional(),
  gold: text.optional(),
  node: number,
  parent: number,
  text: z.string(),
  label: cell(z.enum(Object.keys(LABELS), 'expected positive, neutral or negative, or 1, 0 or -1')),
  chosen: cell(z.stringbool('expected true or false')),
  last: cell(z.stringbool('expected true or false')),
  right: cell(z.stringbool('expected true or false')),
});

export function valueColumn(kind: ValueKind): string {
  return kind.replace('-', '_');
}

/** A table's rows, in one record for each tree. Undefined if its header does not name a problem and a step. */
export function csvRecords(content: string, name: string): Located<CsvRecord[]>[] | undefined {
  const renamed = (column: string, all: readonly string[]): string => {
    const own = column === 'step' ? 'text' : (OTHER_NAMES[column] ?? column);
    return all.includes(own) ? column : own;
  };
  const isHeader = (columns: string[]): boolean =>
    ['problem', 'text'].every((wanted) => columns.some((column) => renamed(column, columns) === wanted));
  const table = readCsv(content, name, isHeader, { keepsBadRows: true });
  if (!table) return undefined;
  const trees: Located<CsvRecord[]>[] = [];
  for (const row of table.records) {
    const columns = Object.keys(row.value);
    const value = Object.fromEntries(columns.map((column) => [renamed(column, columns), row.value[column]]));
    const before = trees.at(-1)?.value[0].value;
    if (before?.problem !== value.problem || before.tree !== value.tree)
      trees.push({ value: [], where: row.where });
    trees[trees.length - 1].value.push({ ...row, value });
  }
  return trees;
}

/** A row for each step. With `node` and `parent` the rows make a tree, and without them a chain. */
export const csv: Importer = {
  id: 'csv',
  name: 'CSV',
  recognises: () => false,
  read(record) {
    const rows = record as CsvRecord[];
    const fault = rows.find((row) => row.fault)?.fault;
    if (fault) throw fault;
    const { problem, gold, task: taskId } = validate(rowSchema, rows[0].value, rows[0].where);
    const task = checkAt(rows[0].where, () => taskById(taskId || 'maths'));
    const outline = new Outline({ text: problem, gold, task: task.id });
    const kind = VALUE_KINDS.find((kind) => rows.some(({ value }) => value[valueColumn(kind)]));
    const valueSchema = z.object({ [valueColumn(kind ?? 'reward')]: number });
    outline.valueKind = kind;

    const steps = new Map<number, OutlineStep>([[0, outline.root]]);
    let previous = outline.root;
    for (const { value: cells, where } of rows) {
      const row = validate(rowSchema, cells, where);
      const [value] = Object.values(validate(valueSchema, cells, where));
      if (row.node === 0) {
        outline.root.value = value;
        continue;
      }
      const parent = 'parent' in cells ? steps.get(row.parent ?? 0) : previous;
      if (!parent) throw new InputError(`${where}: its parent, node ${row.parent}, is in no row above it.`);
      if (row.text.trim() === '') throw new InputError(`${where}: the step has no text.`);
      const label = row.label === undefined ? undefined : LABELS[row.label];
      previous = outline.append(parent, { text: task.tidy(row.text), label, value, right: row.right });
      previous.isLast = row.last;
      if (row.chosen) outline.chosen = previous;
      if (row.node !== undefined) steps.set(row.node, previous);
    }
    return outline;
  },
};
