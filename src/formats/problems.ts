import { InputError } from '../run/errors';
import { extractAnswer, statesAnswer } from '../tasks/maths/answers/extract';
import { readCsv } from './csv';
import { checkIsData, type Located, looksLikeJson, splitRecords } from './records';

export interface GoldProblem {
  text: string;
  gold: string;
  /** The answer's field as it was written, if that was asked for. */
  solution?: string;
}

const QUESTION_FIELDS = ['question', 'problem', 'prompt'];
/** MATH itself has only a `solution`, with the answer in a box. */
const ANSWER_FIELDS = ['answer', 'gold', 'final_answer', 'final answer', 'target', 'solution'];
/** What spreadsheets and Python write in place of a value. */
const NO_VALUE = /^(?:#[A-Z/0]+[!?]?|nan|n\/a)$/i;
const MAX_WORDS_IN_AN_ANSWER = 4;

/** GSM8K, MATH, or any JSON, JSON Lines or CSV with a question and an answer. The format is told by content. */
export function readProblems(
  text: string,
  name: string,
  { keepSolutions = false } = {},
): Located<GoldProblem>[] {
  const hasBoth = (columns: string[]): boolean =>
    [QUESTION_FIELDS, ANSWER_FIELDS].every((fields) => fields.some((field) => columns.includes(field)));
  checkIsData(text, name);
  const isJson = looksLikeJson(text);
  const table = isJson ? undefined : readCsv(text, name, hasBoth);
  const records = isJson ? splitRecords(text, name) : table?.records;
  if (!records)
    throw new InputError(
      `${name} is not JSON, nor a CSV file whose header names a "question" and an "answer".`,
    );
  if (records.length === 0) throw new InputError(`${name} has no problems. Give at least one.`);
  return records.map(({ value, where }) => {
    const { text, gold, solution } = problemIn(value, where);
    const checked = table ? numberInCell(gold, table.delimiter, where) : gold;
    return { value: { text, gold: checked, ...(keepSolutions && { solution }) }, where };
  });
}

export function holdsCode(record: unknown): boolean {
  return ['test', 'test_list'].some((field) => field in Object(record));
}

function problemIn(record: unknown, where: string): GoldProblem {
  if (typeof record !== 'object' || record === null || Array.isArray(record))
    throw new InputError(`${where}: expected an object with a "question" and an "answer".`);
  if (holdsCode(record) && 'task_id' in record && !ANSWER_FIELDS.some((field) => field in record))
    throw new InputError(`${where}: this is a program to write. Run it with "stepscope bench --task code".`);
  const fields = new Map(
    Object.entries(record).map(([field, value]) => [field.trim().toLowerCase(), value as unknown]),
  );
  const read = (names: readonly string[]): [field: string, text: string] => {
    const isBlank = (value: unknown): boolean =>
      typeof value === 'string' ? value.trim() === '' : value === undefined || value === null;
    const field = names.find((candidate) => !isBlank(fields.get(candidate))) ?? names[0];
    const value = fields.get(field) ?? '';
    if (typeof value !== 'string' && typeof value !== 'number')
      throw new InputError(`${where}: "${field}" must be text or a number.`);
    if (String(value).trim() === '') throw new InputError(`${where}: "${field}" is missing or empty.`);
    return [field, String(value).trim()];
  };
  const [[, text], [field, answer]] = [read(QUESTION_FIELDS), read(ANSWER_FIELDS)];
  const gold = goldIn(answer, field === 'solution');
  if (!gold || NO_VALUE.test(gold)) throw new InputError(`${where}: "${field}" gives no final answer.`);
  return { text, gold, solution: answer };
}

/** A worked solution has to mark its answer: its last number might be anything. */
function goldIn(text: string, isSolution: boolean): string | null {
  if (text.includes('####')) return text.slice(text.lastIndexOf('####') + '####'.length).trim();
  if (text.includes('\\boxed') || (isSolution && statesAnswer(text))) return extractAnswer(text);
  return isSolution && text.split(/\s+/).length > MAX_WORDS_IN_AN_ANSWER ? null : text;
}

/** Spreadsheets part cells with semicolons where the comma is their decimal sign. */
function numberInCell(gold: string, delimiter: string, where: string): string {
  const hasDecimalComma = delimiter === ';';
  const isAmbiguous = /^\([\d.,]*\d\)$|^[\d.,]+-$/.test(gold) && !/^\(\d+(?:,\d+)+\)$/.test(gold);
  if (isAmbiguous || (hasDecimalComma && /^-?[1-9]\d{0,2}(?:[.,]\d{3})+(?:,\d+)?$/.test(gold))) {
    throw new InputError(
      `${where}: the answer ${gold} can be read in two ways. Write it as -7, 1250 or 1.25 are written.`,
    );
  }
  return hasDecimalComma && /^-?\d+,\d+$/.test(gold) ? gold.replace(',', '.') : gold;
}
