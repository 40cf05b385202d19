import Fraction from 'fraction.js';
import { parseDecimal } from './numbers';

/** Numbers as written (`1,200.5`, `3/4`, `1 1/2`), and the signs + - * / ^ % ( ). */
export type Expression = readonly string[];

const MAX_TOKENS = 200;
const MAX_POWER_DIGITS = 2000;

class Unreadable extends Error {}

/** The exact value, or undefined where the expression is malformed, undefined or too large to work out. */
export function evaluate(expression: Expression): Fraction | undefined {
  if (expression.length > MAX_TOKENS) return undefined;
  let position = 0;
  const take = (sign: string): boolean => expression[position] === sign && ++position > 0;

  function sum(): Fraction {
    for (let value = product(); ;) {
      if (take('+')) value = value.add(product());
      else if (take('-')) value = value.sub(product());
      else return value;
    }
  }
  function product(): Fraction {
    for (let value = signed(); ;) {
      if (take('*')) value = value.mul(signed());
      else if (take('/')) value = divide(value, signed());
      else return value;
    }
  }
  function signed(): Fraction {
    if (take('-')) return signed().neg();
    const base = atom();
    const value = take('%') ? base.div(100) : base;
    return take('^') ? power(value, signed()) : value;
  }
  function atom(): Fraction {
    if (!take('(')) return literal(expression[position++] ?? '');
    const value = sum();
    if (!take(')')) throw new Unreadable();
    return value;
  }

  try {
    const value = sum();
    return position === expression.length ? value : undefined;
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

function literal(text: string): Fraction {
  const match = /^(?:(\d+) )?([\d,]*\.?\d+)(?:\/(\d+))?$/.exec(text);
  if (!match || text.length > MAX_POWER_DIGITS) throw new Unreadable();
  const [, whole = '0', top, bottom = '1'] = match;
  return divide(parseDecimal(top), parseDecimal(bottom)).add(parseDecimal(whole));
}

function divide(top: Fraction, bottom: Fraction): Fraction {
  if (bottom.n === 0n) throw new Unreadable();
  return top.div(bottom);
}

function power(base: Fraction, exponent: Fraction): Fraction {
  const digits = Math.max(base.n.toString().length, base.d.toString().length) * Number(exponent.n);
  if (exponent.d !== 1n || digits > MAX_POWER_DIGITS) throw new Unreadable();
  const raised = new Fraction((base.s * base.n) ** exponent.n, base.d ** exponent.n);
  return exponent.s < 0n ? divide(new Fraction(1), raised) : raised;
}
