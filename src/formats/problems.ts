import { InputError } from '../run/errors';
import { extractAnswer } from '../tasks/maths/answers/extract';
import { readCsv } from './csv';
import { type Located, splitRecords } from './records';

export interface GoldProblem {
  text: string;
  gold: string;
}

const QUESTION_FIELDS = ['question', 'problem', 'prompt'];
/** MATH itself has only a `solution`, with the answer in a box. */
const ANSWER_FIELDS = ['answer', 'gold', 'final_answer', 'final answer', 'target', 'solution'];

/** GSM8K, MATH, or any JSON, JSON Lines or CSV with a question and an answer. The format is told by content. */
export function readProblems(text: string, name: string): Located<GoldProblem>[] {
  const hasBoth = (columns: string[]): boolean =>
    [QUESTION_FIELDS, ANSWER_FIELDS].every((fields) => fields.some((field) => columns.includes(field)));
  const records = /^\s*(?:\{|\[(?!\p{L})|$)/u.test(text)
    ? splitRecords(text, name)
    : readCsv(text, name, hasBoth);
  if (!records)
    throw new InputError(
      `${name} is not JSON, nor a CSV file whose header names a "question" and an "answer".`,
    );
  if (records.length === 0) throw new InputError(`${name} has no problems. Give at least one.`);
  return records.map(({ value, where }) => ({ value: problemIn(value, where), where }));
}

function problemIn(record: unknown, where: string): GoldProblem {
  if (typeof record !== 'object' || record === null || Array.isArray(record))
    throw new InputError(`${where}: expected an object with a "question" and an "answer".`);
  const fields = new Map(
    Object.entries(record).map(([field, value]) => [field.trim().toLowerCase(), value as unknown]),
  );
  const read = (names: readonly string[]): [field: string, text: string] => {
    const field = names.find((candidate) => fields.has(candidate)) ?? names[0];
    const value = fields.get(field) ?? '';
    if (typeof value !== 'string' && typeof value !== 'number')
      throw new InputError(`${where}: "${field}" must be text or a number.`);
    if (String(value).trim() === '') throw new InputError(`${where}: "${field}" is missing or empty.`);
    return [field, String(value).trim()];
  };
  const [[, text], [field, answer]] = [read(QUESTION_FIELDS), read(ANSWER_FIELDS)];
  const last = answer.split('####').at(-1)?.trim();
  const gold = last && (field === 'solution' || last.includes('\\boxed')) ? extractAnswer(last) : last;
  if (!gold) throw new InputError(`${where}: "${field}" gives no final answer.`);
  return { text, gold };
}
