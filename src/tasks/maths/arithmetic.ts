import type Fraction from 'fraction.js';
import type { Finding } from '../../run/events';
import { type Equation, findEquations } from './equations';
import { evaluate, type Expression } from './expression';
import { formatNumber } from './numbers';

/** Evaluates the equations that a step states, exactly. It is silent on any that could be read another way. */
export function checkArithmetic(step: string): Finding[] {
  return findEquations(step).flatMap((equation) => {
    const left = evaluate(equation.left);
    const right = evaluate(equation.right);
    if (!left || !right || !calculates(equation.left)) return [];
    const holds = left.equals(right);
    if (!holds && hasInnocentReading(equation, left, right)) return [];
    return { equation: equation.text, holds, actual: formatNumber(left) };
  });
}

/** A lone number on the left is a label or a conversion, as in `Day 2 = 5 + 3` or `1 hour = 60`. */
function calculates(expression: Expression): boolean {
  return expression.slice(1).some((token) => /^[-+*/^]$/.test(token));
}

function hasInnocentReading(equation: Equation, left: Fraction, right: Fraction): boolean {
  return (
    isRounding(left, equation.right) ||
    isRunningTotal(equation, left) ||
    isLoosePercentage(equation, left, right)
  );
}

/** `10 / 3 = 3.33`: nearer than one unit of the last digit written. */
function isRounding(value: Fraction, written: Expression): boolean {
  const digits = /^-?[\d,]*(?:\.(\d+))?(%?)$/.exec(written.join(''));
  const stated = evaluate(written);
  if (!digits || !stated) return false;
  const places = (digits[1]?.length ?? 0) + (digits[2] ? 2 : 0);
  return value
    .sub(stated)
    .abs()
    .mul(10n ** BigInt(places))
    .lt(1);
}

/** `3 + 4 = 7 * 2 = 14`, where the equals sign means "and then". */
function isRunningTotal({ right, chained }: Equation, left: Fraction): boolean {
  return chained && isRounding(left, right.slice(0, right[1] === '%' ? 2 : 1));
}

/** `2 / 5 * 100 = 40%`, or `50 + 10% = 55`. */
function isLoosePercentage({ left, right }: Equation, leftValue: Fraction, rightValue: Fraction): boolean {
  if (![...left, ...right].includes('%')) return false;
  const bare = (side: Expression): Expression => side.filter((token) => token !== '%');
  const addsPercentage =
    left.includes('%') &&
    !right.includes('%') &&
    left.some((token) => /^[-+]$/.test(token)) &&
    !left.includes('*');
  const readings = [leftValue, evaluate(bare(left))].filter((value) => value !== undefined);
  return (
    addsPercentage ||
    readings.some(
      (value) =>
        value.equals(rightValue) || value.equals(rightValue.mul(100)) || isRounding(value, bare(right)),
    )
  );
}
