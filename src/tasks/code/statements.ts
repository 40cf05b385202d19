import type { WrittenStep } from '../task';

/** What decides where a statement ends. A string that is still open runs to the end of its line, or of the text. */
const PIECES =
  /("""|''')(?:\\[^]|(?!\1)[^])*(?:\1|$)|(["'])(?:\\[^]|(?!\2)[^\n])*\2?|#[^\n]*|\\\n|[()[\]{}\n]/g;

export const INDENT = '    ';

/** Keeps the first line's indentation. Tabs become spaces, since Python refuses a mix and the models write spaces. */
export function tidyCode(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/^\t+/gm, (tabs) => INDENT.repeat(tabs.length))
    .replace(/^\s*\n/, '')
    .trimEnd();
}

/** A line each, or one statement that spans lines, with its indentation. Blank lines are left out. */
export function splitStatements(source: string): string[] {
  const ends = statementEnds(source);
  return [...ends, source.length]
    .map((end, index) => source.slice(index === 0 ? 0 : ends[index - 1] + 1, end).trimEnd())
    .filter((statement) => statement !== '');
}

/**
 * The first statement of what a model has written. It is whole once the next line has begun, because only that line
 * tells whether the function goes on.
 */
export function readStatement(written: string): WrittenStep {
  // A server cannot be made to start a new line, so what it adds to the line before is dropped.
  const source = written.replace(/^(?!```)[^\n]*(?:\s*\n)?/, '');
  if (/^\S/.test(source)) return { text: '', isWhole: true, ends: true };
  const end = statementEnds(source).at(0) ?? source.length;
  const next = /\n([^\S\n]*)\S/.exec(source.slice(end));
  return { text: source.slice(0, end).trimEnd(), isWhole: next !== null, ends: next?.[1] === '' };
}

export function withoutComments(source: string): string {
  return source.replace(PIECES, (piece) => (piece.startsWith('#') ? '' : piece));
}

function statementEnds(source: string): number[] {
  let depth = 0;
  return [...source.matchAll(PIECES)].flatMap(({ 0: piece, index }) => {
    if (piece.length === 1) depth = Math.max(0, depth + +'([{'.includes(piece) - +')]}'.includes(piece));
    return piece === '\n' && depth === 0 ? index : [];
  });
}
