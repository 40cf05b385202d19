import { extractAnswer } from './extract';
import { keyOf } from './key';

export { statesAnswer } from './extract';

/** The answer that a finished solution gives. A rational number is written in one form, and the rest as it stands. */
export function readAnswer(steps: readonly string[]): string | null {
  const answer = extractAnswer(steps.join('\n'));
  if (!answer) return null;
  const key = keyOf(answer);
  return /^-?[\d./]+$/.test(key) ? key : answer;
}

/** Equal answers, and only they, have equal keys. The text may be an answer alone or a whole solution. */
export function answerKey(text: string): string {
  return keyOf(extractAnswer(text) || (text.includes('\\boxed') ? `no answer in ${text}` : text));
}

export function sameAnswer(gold: string, answer: string): boolean {
  return answer.trim() !== '' && answerKey(withClosedBox(gold)) === answerKey(answer);
}

/** No token limit cuts a gold answer off, so a box that is left open there is a slip of the pen. */
function withClosedBox(gold: string): string {
  return gold.includes('\\boxed') && extractAnswer(gold) === null ? `${gold}}` : gold;
}
