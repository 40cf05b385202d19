import { evaluate } from './expression';
import { formatNumber, NUMBER, toPlainMaths } from './numbers';

const ANSWER_MARKER =
  /\banswer\b[^.\n:=\d]{0,60}?\bis\b:?|\banswer\**\s*[:=]|^####(?=\s*[-$]?[\d.,/]+\s*$)/gim;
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
  const marked = markedText(steps.join('\n'));
  if (marked !== undefined) return standingValues(resultOf(marked)).at(0) ?? null;
  const lastStep = steps.at(-1)?.replace(STEP_HEADING, '') ?? '';
  return standingValues(resultOf(lastStep)).at(lastStep.includes('=') ? 0 : -1) ?? null;
}

/** Numbers compare exactly, whatever their currency sign, commas, unit or percent sign. */
export function sameAnswer(gold: string, answer: string): boolean {
  return canonical(gold) === canonical(answer);
}

function canonical(text: string): string {
  const values = standingValues(toPlainMaths(text));
  return values.length === 1 ? values[0] : text.trim();
}

/** What the last box holds, or else the sentence after the last marker. A box that is cut off holds nothing. */
function markedText(text: string): string | undefined {
  const box = [...text.matchAll(BOX)].at(-1);
  if (box) return insideBraces(text.slice(box.index + box[0].length));
  const marker = [...text.matchAll(ANSWER_MARKER)].at(-1);
  return (
    marker &&
    text
      .slice(marker.index + marker[0].length)
      .trim()
      .split(/\n|\.\s/)[0]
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
function standingValues(text: string): string[] {
  return [...text.matchAll(VALUE)].flatMap(({ 0: value, index }) => {
    const [before, after] = [text.slice(0, index), text.slice(index + value.length)];
    if (/(?:[\d)]\s*[-+*/]|\^\(?|\d:|\\[a-z]+\s*\{?)\s*$/.test(before.slice(-20))) return [];
    if (/^\s*(?:[-+*/^]\s*[\d(]|\\)|^:\d/.test(after)) return [];
    const number = evaluate(value.replace(/ ?\/ ?/, '/').match(/-|[^-]+/g) ?? []);
    return number ? formatNumber(number) : [];
  });
}
