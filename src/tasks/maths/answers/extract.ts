import { joinMathsLines, splitSentences } from '../split-steps';
import { lastBoxes } from './boxes';
import { MAX_ANSWER_LENGTH } from './key';
import { normalise } from './notation';
import { valueIn } from './prose';
import { hasWords, isPhrase } from './words';

// Not "each correct answer is worth 5", nor "to find the answer, the first step is".
const ANSWER_IS = String.raw`(?:(?:^|\b(?:the|my|our|final)\s)\W{0,12}(?:correct |right )?)answer(?: to [^.,\n:=\d]{1,40}?)? (?:is|would be|will be)\b:?`;
const ANSWER_LABEL = String.raw`(?:^|[.:]\s|\bfinal\s)\W{0,12}answer\**\s*[:=]`;
const ANSWER_HEADING = String.raw`^#{1,4} (?:final )?answer *\n`;
const MARKER = new RegExp(
  String.raw`${ANSWER_IS}|${ANSWER_LABEL}|${ANSWER_HEADING}|^####(?=\s*[-$]?[\d.,/]+\s*$)`,
  'gim',
);
const STEP_HEADING = /^[\s#*]*(?:step\s*\d+\s*[:.)]?|\d+[.)]\s)/i;
const HEDGE = /^(?:about|approximately|exactly|equal to|therefore|[≈~:])[ ,]*/i;
/** `25 (84 - 59)` is not a product. */
const REMARK = /(?<=\d(?: \p{L}{3,})*) \((?![^()]*\b[a-z]\b)[^()]*\)\.?$/u;
const NO_ANSWER =
  /\b(?:unknown|unclear|undefined|correct|incorrect|wrong|below|above|here|not|by|follows)\b|^right$/i;
/** Escaped once too often, on its way through JSON. */
const DOUBLED_BACKSLASH =
  /(?<!\\)\\(?=\\(?:\$|(?:[dt]?frac|boxed|text|sqrt|left|right|[lg]eq?|pi|cdot|times)\b))/g;
/** Only so much of a text's end is searched for a marker, which bounds the time that it takes. */
const REACH = 5000;

/** Whether a step declares the final answer, and not just that one is coming. */
export function statesAnswer(step: string): boolean {
  const boxed = lastBoxes(step);
  return /\d/.test((boxed ? boxed.answer : lastMarked(step)) ?? '');
}

/** The final answer of a solution, as it is written there. Null if it gives none. */
export function extractAnswer(solution: string): string | null {
  const text = solution.replace(DOUBLED_BACKSLASH, '');
  const boxed = lastBoxes(text);
  if (boxed) {
    const after = text.slice(boxed.end).slice(-REACH);
    const restated = /Final [Aa]nswer|final answer is/.test(after)
      ? markedValue(lastMarked(after) ?? '')
      : null;
    if (restated && /[\d\\]/.test(restated)) return restated;
    return boxed.answer && (wholeOrPart(boxed.answer, 'first') ?? boxed.answer.trim());
  }
  const end = joinMathsLines(text.trimEnd().slice(-REACH));
  const marked = markedValue(lastMarked(end) ?? '');
  const lastLine = end.slice(end.lastIndexOf('\n') + 1);
  if (marked !== null || lastMarked(lastLine) !== undefined) return marked;
  return wholeOrPart(lastLine.replace(STEP_HEADING, ''), 'last');
}

/** The sentence after the last marker. */
function lastMarked(text: string): string | undefined {
  const marker = [...text.matchAll(MARKER)].at(-1);
  if (!marker) return undefined;
  const rest = text.slice(marker.index + marker[0].length).replace(/^[\s*]+/, '');
  return splitSentences(`Answer ${rest}`)[0].slice('Answer '.length);
}

function markedValue(sentence: string): string | null {
  const [claim] = sentence.split(/\b(?:because|since|as|which)\b/);
  // Outside LaTeX, an exclamation mark that ends the sentence is no factorial.
  const text = withoutMarkdown(/\d/.test(sentence) && !/\d/.test(claim) ? sentence : claim).replace(
    /!+(?: \p{L}.*)?$/u,
    '',
  );
  const words = /^(\p{L}+(?: \p{L}+){0,2})\.?$/u.exec(text)?.[1];
  if (words) return NO_ANSWER.test(words) ? null : words;
  return wholeOrPart(text.replace(HEDGE, '').replace(REMARK, ''), 'first');
}

/** Maths is taken whole, so that no part of it can pass for the answer. */
function wholeOrPart(text: string, part: 'first' | 'last'): string | null {
  const plain = withoutMarkdown(text).replace(/\bnegative (?=\d)/gi, '-');
  if (plain.length > MAX_ANSWER_LENGTH && !/\p{L}{3} /u.test(plain)) return plain;
  const maths = normalise(plain);
  if (hasWords(maths) && !isPhrase(plain)) return valueIn(plain, part);
  return /[\p{L}\d∞]|\\\{/u.test(maths) ? plain.replace(/[\s.,]+$/, '') : null;
}

function withoutMarkdown(text: string): string {
  return text
    .replace(
      /<<[^<>]*>>|<\/?(?:b|i|em|strong)>|`|(?<![\w)] ?)\*\*|\*\*(?! ?[\w(])|(?<=\p{L}{2} )\*\*|__/gu,
      '',
    )
    .trim()
    .replace(/^([*_])(.+)\1\.?$/, '$2');
}
