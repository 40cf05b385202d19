import Complex from 'complex.js';
import Fraction from 'fraction.js';
import { deriveSeed, seededRandom } from '../../../run/random';
import { parseDecimal } from '../numbers';
import { isVariable, type Tokens } from './notation';
import {
  add,
  asFraction,
  divide,
  factorial,
  magnitude,
  multiply,
  power,
  type Scalar,
  subtract,
  transform,
  Unreadable,
} from './scalar';

/** Formulas are compared by their values at three points. The negative one tells |x| from x. */
const POINT_SCALES = [0.6, 1.3, -0.8];
/** A decimal with this many places was printed from a float. */
const FLOAT_PLACES = 14;

const CONSTANTS: Partial<Record<string, Complex>> = { '\\pi': Complex.PI, e: Complex.E, i: Complex.I };
const CLOSERS: Partial<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };
const FUNCTIONS: Partial<Record<string, (x: Complex) => Complex>> = {
  '\\sin': (x) => x.sin(),
  '\\cos': (x) => x.cos(),
  '\\tan': (x) => x.tan(),
  '\\cot': (x) => x.cot(),
  '\\sec': (x) => x.sec(),
  '\\csc': (x) => x.csc(),
  '\\arcsin': (x) => x.asin(),
  '\\arccos': (x) => x.acos(),
  '\\arctan': (x) => x.atan(),
  '\\exp': (x) => x.exp(),
  '\\ln': (x) => x.log(),
  '\\log': (x) => x.log().div(Math.LN10),
};

export function hasVariable(tokens: Tokens): boolean {
  return tokens.some((token) => isVariable(token) && !CONSTANTS[token]);
}

/** A formula's value at each point. Throws `Unreadable`. */
export function valuesOf(tokens: Tokens): Scalar[] {
  if (hasVariable(tokens)) return POINT_SCALES.map((scale) => new Formula(tokens, scale).value());
  const value = new Formula(tokens, 1).value();
  return POINT_SCALES.map(() => value);
}

/** Evaluates while it parses. Each token is read once, and each operation is bounded. */
class Formula {
  private readonly left: string[];
  private insideBars = false;

  constructor(
    tokens: Tokens,
    private readonly scale: number,
  ) {
    this.left = [...tokens];
  }

  value(): Scalar {
    const value = this.sum();
    if (this.left.length > 0) throw new Unreadable();
    return value;
  }

  private sum(): Scalar {
    for (let value = this.product(); ;) {
      if (this.take('+')) value = add(value, this.product());
      else if (this.take('-')) value = subtract(value, this.product());
      else return value;
    }
  }

  private product(): Scalar {
    for (let value = this.signed(); ;) {
      if (this.take('*')) value = multiply(value, this.signed());
      else if (this.take('/')) value = divide(value, this.signed());
      else if (this.factorFollows()) value = multiply(value, this.signed());
      else return value;
    }
  }

  private signed(): Scalar {
    if (this.take('-')) return this.signed().neg();
    if (this.take('+')) return this.signed();
    const atom = this.atom();
    const base = this.take('!') ? factorial(atom) : atom;
    return this.take('^') ? power(base, this.signed()) : base;
  }

  private atom(): Scalar {
    const token = this.left.shift() ?? '';
    const [closer, apply] = [CLOSERS[token], FUNCTIONS[token]];
    if (closer) return this.upTo(closer);
    if (apply) return this.call(apply);
    if (isVariable(token)) return CONSTANTS[token] ?? this.variable(token);
    if (/^[\d.]*\d$/.test(token)) return literal(token);
    if (token === '|') return magnitude(this.upTo('|'));
    if (token === '\\frac') return divide(this.argument(), this.argument());
    if (token === '\\binom') return choose(this.argument(), this.argument());
    if (token !== '\\sqrt') throw new Unreadable();
    const degree = this.take('[') ? this.upTo(']') : new Fraction(2);
    return power(this.atom(), divide(new Fraction(1), degree));
  }

  /** `\sin^2 2x`, or `\log_2(8)`. */
  private call(apply: (x: Complex) => Complex): Scalar {
    const base = this.take('_') ? this.atom() : undefined;
    const exponent = this.take('^') ? this.atom() : new Fraction(1);
    // A power of -1 means the inverse function, not the reciprocal.
    if (exponent.equals(-1)) throw new Unreadable();
    const isBracketed = this.left[0] in CLOSERS;
    let argument = isBracketed ? this.atom() : this.signed();
    while (!isBracketed && isVariable(this.left[0] ?? '')) argument = multiply(argument, this.signed());
    const value = transform(argument, apply);
    return power(base ? divide(value, transform(base, apply)) : value, exponent);
  }

  /** Without braces, a fraction takes one digit at a time: `\frac34`. */
  private argument(): Scalar {
    if (/^\d\d/.test(this.left[0])) this.left.splice(0, 1, this.left[0][0], this.left[0].slice(1));
    return this.atom();
  }

  private upTo(closer: string): Scalar {
    const outer = this.insideBars;
    this.insideBars = closer === '|';
    const value = this.sum();
    this.insideBars = outer;
    if (!this.take(closer)) throw new Unreadable();
    return value;
  }

  private variable(name: string): Scalar {
    return new Complex(this.scale * (1 + seededRandom(deriveSeed(name, this.scale))() / 2), 0);
  }

  /** A number never is one: `2 3` is not 6. */
  private factorFollows(): boolean {
    const [next = ''] = this.left;
    return next === '|' ? !this.insideBars : next in CLOSERS || isVariable(next) || /^\\[a-z]/.test(next);
  }

  private take(token: string): boolean {
    return this.left[0] === token && this.left.shift() !== undefined;
  }
}

function literal(text: string): Scalar {
  const places = text.split('.')[1]?.length ?? 0;
  return (places >= FLOAT_PLACES ? asFraction(Number(text)) : undefined) ?? parseDecimal(text);
}

function choose(n: Scalar, k: Scalar): Scalar {
  return divide(factorial(n), multiply(factorial(k), factorial(subtract(n, k))));
}
