const BOX = /\\(?:boxed|fbox)\s*(?:\{|(?=[\d-]))/g;
/** What may stand between two boxes that are parts of one answer: no words, or a few that end in "and". */
const JOINS = /^[^\p{L}\d=.\n]*$|^[^.\n]{0,24}\b(?:and|or)\b[^\p{L}.\n]*(?:\w{1,4}\s*=\s*)?$/u;
const MAX_BOXES = 20;

export interface Boxed {
  /** Null when the last box is cut off. An earlier one is no stand-in: the writer had moved on from it. */
  answer: string | null;
  end: number;
}

/** What the last box holds, with the boxes that are listed just before it. */
export function lastBoxes(text: string): Boxed | undefined {
  const boxes = [...text.matchAll(BOX)].slice(-MAX_BOXES).map((match) => readBox(text, match));
  const last = boxes.pop();
  if (!last) return undefined;
  if (last.content === null) return { answer: null, end: last.end };
  const listed = [last];
  for (const box of boxes.reverse()) {
    const gap = text.slice(box.end, listed[0].start).replace(/\\(?:q?quad|text)/g, ' ');
    if (box.end > listed[0].start || !JOINS.test(gap)) break;
    listed.unshift(box);
  }
  return { answer: listed.map(({ content }) => content).join(', '), end: last.end };
}

function readBox(
  text: string,
  { 0: opening, index: start }: RegExpExecArray,
): { content: string | null; start: number; end: number } {
  const from = start + opening.length;
  if (!opening.endsWith('{')) {
    const content = /^-?\d*(?:\.\d+)?/.exec(text.slice(from))?.[0] ?? '';
    return { content, start, end: from + content.length };
  }
  for (let at = from, depth = 1; at < text.length; at++) {
    if (text[at] === '\\') at++;
    else if (text[at] === '{') depth++;
    else if (text[at] === '}' && --depth === 0) return { content: text.slice(from, at), start, end: at + 1 };
  }
  return { content: null, start, end: text.length };
}
