import { evaluate } from './expression';
import { formatNumber, NUMBER, toPlainMaths } from './numbers';
import { splitSentences } from './split-steps';

// Not "each correct answer is worth 5", nor "to find the answer, the first step is".
const ANSWER_IS = String.raw`(?:(?:^|\b(?:the|my|our|final)\s)\W*(?:correct |right )?)answer(?: to [^.,\n:=\d]{1,40}?)? (?:is|would be|will be)\b:?`;
const ANSWER_LABEL = String.raw`(?:^|[.:]\s|\bfinal\s)\W*answer\**\s*[:=]`;
const ANSWER_MARKER = new RegExp(
  String.raw`${ANSWER_IS}|${ANSWER_LABEL}|^####(?=\s*[-$]?[\d.,/]+\s*$)`,
  'gim',
);
const SCALES: Partial<Record<string, number>> = { hundred: 1e2, thousand: 1e3, million: 1e6, billion: 1e9 };
const BOX = /\\boxed\s*\{/g;
const VALUE = new RegExp(String.raw`(?:(?<![\w)])-)?(?:\d+ \d+/\d+|(?:${NUMBER})(?: ?/ ?\d+)?)`, 'g');
const STEP_HEADING = /^[\s#*]*(?:step\s*\d+\s*[:.)]?|\d+[.)]\s)/i;

/** Whether a step declares the final answer, and not just that one is coming. */
export function statesAnswer(step: string): boolean {
  const marked = markedText(step);
  return marked !== undefined && /\d/.test(marked);
}

/** The number that a finished solution gives as its answer, in a form that equal numbers share. */
export function readAnswer(steps: readonly string[]): string | null {
  const solution = steps.join('\n');
  const marked = markedText(solution);
  if (marked !== undefined && (statesAnswer(solution) || solution.includes('\\boxed'))) {
    const [claim] = marked.split(/\b(?:because|since|as|which)\b/);
    return standingValues(resultOf(/\d/.test(claim) ? claim : marked)).at(0) ?? null;
  }
  if (markedText(steps.at(-1) ?? '') !== undefined) return null;
  const lastStep = steps.at(-1)?.replace(STEP_HEADING, '') ?? '';
  return standingValues(resultOf(lastStep)).at(lastStep.includes('=') ? 0 : -1) ?? null;
}

/** Numbers compare exactly, whatever their currency sign, commas, unit or percent sign. */
export function sameAnswer(gold: string, answer: string): boolean {
  return (asNumber(gold) ?? gold.trim()) === (asNumber(answer) ?? answer.trim());
}

export function canMatch(gold: string): boolean {
  return asNumber(gold) !== undefined;
}

function asNumber(text: string): string | undefined {
  const values = standingValues(toPlainMaths(text));
  return values.length === 1 ? values[0] : undefined;
}

/** What the last box holds, or else the sentence after the last marker. A box that is cut off holds nothing. */
function markedText(text: string): string | undefined {
  const box = [...text.matchAll(BOX)].at(-1);
  if (box) return insideBraces(text.slice(box.index + box[0].length));
  const marker = [...text.matchAll(ANSWER_MARKER)].at(-1);
  return (
    marker &&
    (splitSentences(`Answer ${text.slice(marker.index + marker[0].length).replace(/^[\s*]+/, '')}`).at(0) ??
      '')
  );
}

function insideBraces(text: string): string {
  let depth = 1;
  for (let i = 0; i < text.length; i++) {
    if (text[i] === '{') depth++;
    if (text[i] === '}' && --depth === 0) return text.slice(0, i);
  }
  return '';
}

function resultOf(text: string): string {
  return toPlainMaths(text).split('=').at(-1) ?? '';
}

/** The numbers that stand by themselves: not part of a sum, a clock time or a formula. */
function standingValues(plain: string): string[] {
  // A LaTeX fraction arrives in brackets, with its sign outside them or on its top.
  const text = plain
    .replace(/\(\((-\d+)\)\/(\d+)\)|\((\d+)\/(\d+)\)/g, '$1$3/$2$4')
    .replace(/^(\s*-) +/, '$1');
  return [...text.matchAll(VALUE)].flatMap(({ 0: value, index }) => {
    const [before, after] = [text.slice(0, index).slice(-20), text.slice(index + value.length)];
    if (/(?:[\d)]\s*[-+*/]|\^\(?|\d:|\\[a-z]+\s*\{?)\s*$/.test(before)) return [];
    if (/^\s*(?:[-+*/^]\s*[\d(]|\\)|^:\d|^[abcinxyzπ](?![a-z])/.test(after)) return [];
    const number = evaluate(value.replace(/ ?\/ ?/, '/').match(/-|[^-]+/g) ?? []);
    const scale = SCALES[/^ (hundred|thousand|million|billion)\b/.exec(after)?.[1] ?? ''] ?? 1;
    return number ? formatNumber(number.mul(scale)) : [];
  });
}
