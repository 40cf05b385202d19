import type Fraction from 'fraction.js';
import type { Finding } from '../../run/events';
import { type Equation, findEquations } from './equations';
import { evaluate, type Expression } from './expression';
import { formatNumber } from './numbers';

type Reading = (equation: Equation, left: Fraction, right: Fraction) => boolean;

/** The ways in which people write an equation that is not exactly true, and mean nothing false by it. */
const INNOCENT_READINGS: readonly Reading[] = [
  isRounded,
  isRunningTotal,
  usesRoundedQuotient,
  isLoosePercentage,
  convertsUnits,
];

const UNIT_FAMILIES = [
  'second sec minute min hour hr day week month year',
  'inch inche foot feet ft yard mile mm cm meter metre km kilometer kilometre',
  'ounce oz pound lb gram kg kilogram ton',
  'ml milliliter liter litre cup pint quart gallon',
].map((names) => new Set(names.split(' ')));

/** Evaluates the equations that a step states, exactly. It is silent on any that could be read another way. */
export function checkArithmetic(step: string): Finding[] {
  return findEquations(step).flatMap((equation) => {
    const left = evaluate(equation.left);
    const right = evaluate(equation.right);
    if (!left || !right || !calculates(equation.left)) return [];
    const holds = left.equals(right);
    if (!holds && INNOCENT_READINGS.some((reading) => reading(equation, left, right))) return [];
    return { equation: equation.text, holds, actual: formatNumber(left) };
  });
}

/** A lone number on the left is a label or a conversion, as in `Day 2 = 5 + 3` or `1 hour = 60`. */
function calculates(expression: Expression): boolean {
  return expression.slice(1).some((token) => /^[-+*/^]$/.test(token));
}

/** `1.07 * 9.99 = 10.69`. A quotient may also go up or down, as in `7 / 2 = 4 buses`. */
function isRounded({ left, right }: Equation, value: Fraction): boolean {
  const digits = /^-?[\d,]*(?:\.(\d+))?(%?)$/.exec(right.join(''));
  const stated = evaluate(right);
  if (!digits || !stated) return false;
  const places = (digits[1]?.length ?? 0) + (digits[2] ? 2 : 0);
  const lastDigits = value
    .sub(stated)
    .abs()
    .mul(10n ** BigInt(places));
  return left.includes('/') ? lastDigits.lt(1) : lastDigits.mul(2).lte(1);
}

/** `3 + 4 = 7 * 2 = 14`, where the equals sign means "and then". */
function isRunningTotal(equation: Equation, left: Fraction): boolean {
  const { right, chained } = equation;
  return chained && isRounded({ ...equation, right: right.slice(0, right[1] === '%' ? 2 : 1) }, left);
}

/** `10/3 * 6 = 3.33 * 6`. */
function usesRoundedQuotient({ left, right }: Equation, leftValue: Fraction, rightValue: Fraction): boolean {
  const isClose = leftValue.sub(rightValue).abs().mul(50).lt(leftValue.abs());
  return isClose && left.includes('/') && calculates(right) && right.some((token) => token.includes('.'));
}

/** `2 / 5 * 100 = 40%`, or `50 + 10% = 55`. */
function isLoosePercentage(equation: Equation, leftValue: Fraction, rightValue: Fraction): boolean {
  const { left, right } = equation;
  if (![...left, ...right].includes('%')) return false;
  const addsPercentage =
    left.includes('%') &&
    !right.includes('%') &&
    !left.includes('*') &&
    left.some((token) => /^[-+]$/.test(token));
  const bare = (side: Expression): Expression => side.filter((token) => token !== '%');
  const fits = (value: Fraction | undefined): boolean =>
    value !== undefined &&
    (value.equals(rightValue) ||
      value.equals(rightValue.mul(100)) ||
      isRounded({ ...equation, right: bare(right) }, value));
  return addsPercentage || fits(leftValue) || fits(evaluate(bare(left)));
}

/** `30 minutes * 4 = 2 hours`, or `$2.50 - $2.24 = 26 cents`. */
function convertsUnits({ leftUnits, rightUnit }: Equation, left: Fraction, right: Fraction): boolean {
  if (rightUnit === 'cent' && left.mul(100).equals(right)) return true;
  if (leftUnits.includes('cent') && left.div(100).equals(right)) return true;
  const family = UNIT_FAMILIES.find((names) => names.has(rightUnit));
  return !leftUnits.includes(rightUnit) && leftUnits.some((unit) => family?.has(unit));
}
