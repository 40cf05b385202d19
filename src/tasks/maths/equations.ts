import { endsCleanly, startsCleanly } from './boundaries';
import type { Expression } from './expression';
import { toPlainMaths } from './numbers';
import { singular, type Token, tokenise } from './tokens';

/** An equation between two numeric expressions, found in prose. */
export interface Equation {
  text: string;
  left: Expression;
  right: Expression;
  leftUnits: string[];
  /** The word after the right side, which may be its unit. */
  rightUnit: string;
  /** Another equals sign follows the right side. */
  chained: boolean;
}

const LINE_LABEL = /^[ \t]*(?:[-*+•]|\d+\)|(?:step|day|week|month|year|case) \d+ -) /gim;
const TIMES_AS_X = /(?<=[\d)%] ?)[xX](?= ?\.?\d)|(?<=[\d)%\p{L}] )[xX](?= [\d(.])/gu;
const RATE =
  /(?<=\d)\/(?=(?:hour|hr|minute|min|second|day|week|month|year|mile|km|pound|lb|kg|gallon|person)\b)/g;

export function findEquations(step: string): Equation[] {
  const text = toPlainMaths(step).replace(LINE_LABEL, '').replace(TIMES_AS_X, '*').replace(RATE, ' per ');
  const tokens = tokenise(text);
  return tokens.flatMap((token, index) => {
    if (token.text !== '=') return [];
    const left = sideOf(tokens, index, -1);
    const right = sideOf(tokens, index, 1);
    if (left.length === 0 || right.length === 0 || addsUnlikeUnits(left) || addsUnlikeUnits(right)) return [];
    const [first, last] = [index - left.length, index + right.length];
    if (!startsCleanly(tokens, first) || !endsCleanly(tokens, last)) return [];
    const after = tokens.at(last + 1)?.text ?? '';
    return {
      text: text.slice(tokens[first].start, tokens[last].end).replace(/\s+/g, ' '),
      left: toExpression(left),
      right: toExpression(right),
      leftUnits: left.flatMap(({ unit }) => unit ?? []),
      rightUnit: tokens[last].unit ?? singular(after),
      chained: after === '=',
    };
  });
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
    if (direction === 1 && opensRemark(tokens, i)) break;
    if (tokens[i].text === opening) depth++;
    if (tokens[i].text === closing && --depth < 0) break;
    side.push(tokens[i]);
  }
  return direction === 1 ? side : side.reverse();
}

/** `= 8 (in total)` or `= 8 (5 red and 3 blue)`. */
function opensRemark(tokens: readonly Token[], index: number): boolean {
  const [before, bracket] = [tokens[index - 1], tokens[index]];
  if (bracket.text !== '(' || before.kind !== 'number' || before.end === bracket.start) return false;
  return tokens.slice(index + 1, index + 3).some(({ kind, text }) => kind === 'word' && text.length > 1);
}

/** `1 hour + 30 minutes` needs a conversion that the signs do not show. */
function addsUnlikeUnits(side: readonly Token[]): boolean {
  const adds = side.some(({ text }) => text === '+' || text === '-');
  return adds && new Set(side.flatMap(({ unit }) => unit ?? [])).size > 1;
}

/** Writes out `2(3 + 4)`, and keeps the divisor of `6 / 1/2` together. */
function toExpression(side: readonly Token[]): Expression {
  const expression: string[] = [];
  for (let i = 0; i < side.length; i++) {
    const token = side[i];
    const [before, slash, bottom] = [-1, 1, 2].map((offset): Token | undefined => side[i + offset]);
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
