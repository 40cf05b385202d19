import type { Expression } from './expression';
import { NUMBER, toPlainMaths } from './numbers';

/** An equation between two numeric expressions, found in prose. */
export interface Equation {
  text: string;
  left: Expression;
  right: Expression;
  /** Another equals sign follows the right side. */
  chained: boolean;
}

interface Token {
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
const OPERATOR = /^[-+*/^]$/;
const MAX_UNIT_WORDS = 3;

/** Words that do arithmetic of their own, so that the signs beside them are not the whole story. */
const ARITHMETIC_WORD =
  /^(times|plus|minus|less|than|divided|multiplied|over|twice|double|triple|squared?|cubed?|root|sqrt|mod|modulo|remainder|rem|percent|half|halves|(third|quarter|fourth|fifth|sixth|eighth|tenth|dozen|hundred|thousand|million|billion)s?|log|ln|sin|cos|tan|pi|base|negative|cents)$/i;
const LINK_WORD =
  /^(and|or|of|to|by|from|so|is|are|was|were|then|if|that|which|with|for|in|at|as|because|since)$/i;

export function findEquations(step: string): Equation[] {
  const text = toPlainMaths(step)
    .replace(/^[ \t]*[-*+•] /gm, '')
    .replace(/(?<=[\d)%] ?)[xX](?= ?\.?\d)|(?<=[\d)%\p{L}] )[xX](?= [\d(.])/gu, '*');
  const tokens = absorbUnits(tokenise(text));
  return tokens.flatMap((token, index) => {
    if (token.text !== '=') return [];
    const left = sideOf(tokens, index, -1);
    const right = sideOf(tokens, index, 1);
    if (left.length === 0 || right.length === 0 || mixesUnits(left) || mixesUnits(right)) return [];
    const [first, last] = [index - left.length, index + right.length];
    if (!startsCleanly(tokens, first) || !endsCleanly(tokens, last)) return [];
    return {
      text: text.slice(tokens[first].start, tokens[last].end).replace(/\s+/g, ' '),
      left: toExpression(left),
      right: toExpression(right),
      chained: tokens[last + 1]?.text === '=',
    };
  });
}

function tokenise(text: string): Token[] {
  return [...text.matchAll(TOKEN)].map(({ 0: match, index, groups }) => ({
    text: match,
    kind: (['number', 'sign', 'word'] as const).find((kind) => groups?.[kind]) ?? 'other',
    start: index,
    end: index + match.length,
  }));
}

function absorbUnits(tokens: readonly Token[]): Token[] {
  const result: Token[] = [];
  for (let i = 0; i < tokens.length; i++) {
    const token = tokens[i];
    let next = i + 1;
    while (token.kind === 'number' && next <= i + MAX_UNIT_WORDS && isUnit(tokens[next], tokens[next - 1]))
      next++;
    if (next > i + 1 && /^[-+*/=]$/.test(tokens[next]?.text ?? '')) {
      const unit = tokens.slice(i + 1, next).map(({ text }) => text.toLowerCase().replace(/s$/, ''));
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
  return !ARITHMETIC_WORD.test(token.text) && !LINK_WORD.test(token.text);
}

/** The numbers and signs on one side of an equals sign, up to a bracket that holds the whole equation. */
function sideOf(tokens: readonly Token[], equals: number, direction: 1 | -1): Token[] {
  const [opening, closing] = direction === 1 ? '()' : ')(';
  const side: Token[] = [];
  let depth = 0;
  for (
    let i = equals + direction;
    tokens[i]?.kind === 'number' || tokens[i]?.kind === 'sign';
    i += direction
  ) {
    const { text, start } = tokens[i];
    const opensRemark =
      direction === 1 && text === '(' && tokens[i + 1]?.kind === 'word' && tokens[i + 1].text.length > 1;
    if (opensRemark && start > tokens[i - 1].end && !OPERATOR.test(tokens[i - 1].text)) break;
    if (text === opening) depth++;
    if (text === closing && --depth < 0) break;
    side.push(tokens[i]);
  }
  return direction === 1 ? side : side.reverse();
}

/** `1 hour + 30 minutes` needs a conversion that the signs do not show. */
function mixesUnits(side: readonly Token[]): boolean {
  const adds = side.some(({ text }) => text === '+' || text === '-');
  return adds && new Set(side.flatMap(({ unit }) => unit ?? [])).size > 1;
}

function startsCleanly(tokens: readonly Token[], first: number): boolean {
  const [token, before, earlier] = [tokens[first], tokens[first - 1], tokens[first - 2]] as (
    Token | undefined
  )[];
  if (!token || !before || before.text === '(' || before.text === '\n' || before.text === '=') return true;
  if (token.text === '-' && tokens[first + 1].start > token.end) return false;
  if (before.kind !== 'word')
    return /^[.,:;"“]$/.test(before.text) && (before.end < token.start || /["“]/.test(before.text));
  if (before.end === token.start || before.text.length === 1 || ARITHMETIC_WORD.test(before.text))
    return false;
  // As in `half of 10 + 2` or `20% of 10 + 2`, but not `a total of 10 + 2`.
  const takesPart =
    earlier &&
    (earlier.kind === 'number' ||
      earlier.kind === 'sign' ||
      earlier.text === '\\' ||
      ARITHMETIC_WORD.test(earlier.text.replace(/^.*-/, '')));
  return !(takesPart && (/^(of|by|to|from|and)$/.test(before.text) || earlier.text === '\\'));
}

function endsCleanly(tokens: readonly Token[], last: number): boolean {
  const [after, later] = [tokens[last + 1], tokens[last + 2]] as (Token | undefined)[];
  if (!after) return true;
  if (after.kind !== 'word')
    return (
      /^[\n.,;:=()"”?]$/.test(after.text) &&
      !(later?.kind === 'number' && later.start === after.end && after.text !== '=' && after.text !== '\n')
    );
  if (after.start === tokens[last].end || /^[^a]$/.test(after.text) || ARITHMETIC_WORD.test(after.text))
    return false;
  // As in `= 2 hours 30 minutes`, `= 3 and 1/2` or `= 20% of 50`.
  const goesOn = /^(and|of|out)$/.test(after.text)
    ? later
    : tokens.slice(last + 2, last + 4).find(({ text }) => text !== 'and');
  return !(
    goesOn?.kind === 'number' &&
    /^(and|of|out|hours?|minutes?|years?|weeks?|feet|foot|dollars?|pounds?)$/.test(after.text)
  );
}

/** Writes out `2(3 + 4)`, and keeps `1/2` together when it is written tighter than the signs around it. */
function toExpression(side: readonly Token[]): Expression {
  const expression: string[] = [];
  for (let i = 0; i < side.length; i++) {
    const [before, token, slash, bottom] = [side[i - 1], side[i], side[i + 1], side[i + 2]] as (
      Token | undefined
    )[];
    if (!token) break;
    const touches = before?.end === token.start;
    if (touches && token.text === '(' && (before.kind === 'number' || before.text === ')'))
      expression.push('*');
    const isDivisor =
      before?.text === '/' && !touches && slash?.text === '/' && bottom?.start === token.end + 1;
    if (isDivisor && /^\d+$/.test(bottom.text)) {
      expression.push(`${token.text}/${bottom.text}`);
      i += 2;
    } else {
      expression.push(token.text);
    }
  }
  return expression;
}
