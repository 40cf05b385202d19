import { NUMBER } from './numbers';

export interface Token {
  text: string;
  kind: 'number' | 'sign' | 'word' | 'other';
  start: number;
  end: number;
  /** The words that follow a number inside an expression, as in `4 boxes * 3`. */
  unit?: string;
}

const TOKEN = new RegExp(
  String.raw`(?<clock>\d+(?::\d+)+|0\d{3}\b)|(?<number>\d+ \d+/\d+(?![\d.,]\d)|${NUMBER})|(?<sign>[-+*/^%()])` +
    String.raw`|(?<word>\p{L}[\p{L}'’]*(?:[-/]\p{L}{2,})*)|[<>!=]=|\.{2,}|\n|\S`,
  'gu',
);
const MAX_UNIT_WORDS = 3;

const ARITHMETIC_WORDS = new Set(
  `times plus minus less than divided multiplied over twice double triple square squared cube cubed root sqrt
   mod modulo remainder rem percent half halves third quarter fourth fifth sixth eighth tenth dozen hundred
   thousand million billion log ln sin cos tan pi base negative am pm`.split(/\s+/),
);
const LINK_WORD =
  /^(and|or|of|to|by|from|so|is|are|was|were|then|if|that|which|with|for|in|at|as|because|since)$/i;

/** A word that does arithmetic of its own, so that the signs beside it are not the whole story. */
export function isArithmeticWord({ text }: Token): boolean {
  const word = text.toLowerCase().replace(/^.*-/, '');
  return ARITHMETIC_WORDS.has(word) || ARITHMETIC_WORDS.has(singular(word));
}

export function singular(word: string): string {
  return word.toLowerCase().replace(/s$/, '');
}

export function tokenise(text: string): Token[] {
  const tokens = [...text.matchAll(TOKEN)].map(({ 0: match, index, groups }): Token => ({
    text: match,
    kind: (['number', 'sign', 'word'] as const).find((kind) => groups?.[kind]) ?? 'other',
    start: index,
    end: index + match.length,
  }));
  return absorbUnits(tokens);
}

function absorbUnits(tokens: readonly Token[]): Token[] {
  const result: Token[] = [];
  for (let i = 0; i < tokens.length; i++) {
    const token = tokens[i];
    let next = i + 1;
    while (token.kind === 'number' && next <= i + MAX_UNIT_WORDS && isUnit(tokens[next], tokens[next - 1]))
      next++;
    if (next > i + 1 && /^[-+*/=]$/.test(tokens[next]?.text ?? '')) {
      const unit = tokens.slice(i + 1, next).map(({ text }) => singular(text));
      result.push({ ...token, end: tokens[next - 1].end, unit: unit.join(' ') });
      i = next - 1;
    } else {
      result.push(token);
    }
  }
  return result;
}

function isUnit(token: Token | undefined, before: Token): boolean {
  if (token?.kind !== 'word' || token.start === before.end || token.text.length < 2) return false;
  return !isArithmeticWord(token) && !LINK_WORD.test(token.text);
}
