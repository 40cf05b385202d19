/** Numbers, variables with their subscripts, LaTeX commands, `and`, and single signs. */
export type Tokens = readonly string[];

const GREEK = 'pi|alpha|beta|gamma|delta|theta|lambda|mu|phi|sigma|omega';
const SUBSCRIPT = String.raw`_(?:\{[^{}]*\}|\d+|\w)`;
/** A number in another base, and a sum's sign with its bounds, stand for unknown values as a variable does. */
const VARIABLE = String.raw`(?:[a-zA-Z]|\\(?:${GREEK})(?![a-z]))(?:${SUBSCRIPT})?|\d+${SUBSCRIPT}|\\(?:sum|prod)${SUBSCRIPT}\^(?:\{[^{}]*\}|\w)`;
const IS_VARIABLE = new RegExp(`^(?:${VARIABLE})$`);
const TOKEN = new RegExp(
  String.raw`\band\b|${VARIABLE}|\d*\.\d+|\d+|\\(?:begin|end)\{\w+\}|\\[a-zA-Z]+|\\.|\S`,
  'gu',
);

const SCALES: Partial<Record<string, number>> = { hundred: 1e2, thousand: 1e3, million: 1e6, billion: 1e9 };
const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const SHORT_UNITS = '[cmk]m|[mk]g|m[lL]|ft|in|yd|mi|oz|lb|hr|sq';
/** Not a product of variables, such as `abc`. */
const LONG_WORD = String.raw`(?!(?:[a-d]+|[w-z]+|and)\b)\p{L}{3,}`;
const SHORT_WORD = 'is|so|it|of|we|to|be|in|at|on|as|he|no|if|[ap]m';
const WORD = new RegExp(
  String.raw`(?<![\\\p{L}]|(?:_|\\begin|\\end)\{)(?:${LONG_WORD}|(?<!\{)(?:${SHORT_WORD})\b)`,
  'iu',
);
/** Words that change the value before them, and so are no unit. */
const ARITHMETIC = /\b(?:and|plus|minus|times|squared|cubed|factorial|halves|thirds|fourths|not)\b/;
const UNIT = new RegExp(
  String.raw`(?<=[\d})]|\\pi\b)\s*(?:(?:${LONG_WORD}|(?:${SHORT_UNITS})\b)(?:[ /.'’-]+\p{L}+)*|(?<=^[-\d. ]+)(?:[mg]|m/s|°[CF]))(?:\s*\^\{?[23]\}?)?\.?$`,
  'u',
);

const REWRITES: [RegExp, string | ((...groups: string[]) => string)][] = [
  [/\\(?:left|right|[bB]igg?[lr]?|displaystyle)(?![a-z])\.?|\\[()[\]]|\\?[$£€¥]|\\?%|\\?"|[`“”]/g, ''],
  [/(?<=\d)(?: ?\{, ?\}|,\\!\s*|\\,|['’\u2009\u202f])(?=\d{3}(?!\d))/g, ''],
  [/(?<!\\)\\[,;:! ]|\\q?quad|~|\s/g, ' '],
  [/\^\s*\{?\\circ\}?(?: ?[CF]\b)?|°(?: ?[CF]\b)?|\\degree/g, ''],
  [/\\[dtc](?=frac|binom)/g, '\\'],
  [/\\begin\{array\}\{[^{}]*\}|\\begin\{[pb]matrix\}/g, '\\begin{matrix}'],
  [/\\end\{(?:array|[pb]matrix)\}/g, '\\end{matrix}'],
  [/(?<![\\a-zA-Z])(?:sqrt|pi|(?:arc)?(?:sin|cos|tan)|cot|sec(?= ?\()|csc|ln|log|exp)(?![a-zA-Z])/g, '\\$&'],
  [/(?<![\\a-zA-Z])(?:infinity|inf)\b|∞/gi, '\\infty '],
  [/(?<![\\a-z])(?:and|or)(?![a-z])/g, ' and '],
  [/\\(?:times|cdot)(?![a-z])|[×·∗]|(?<=\d )x(?= \d)/g, '*'],
  [/\\div(?![a-z])|÷/g, '/'],
  [/\*\*/g, '^'],
  [/[−–]/g, '-'],
  [/\\leq?(?:slant)?(?![a-z])|<=/g, '≤'],
  [/\\geq?(?:slant)?(?![a-z])|>=/g, '≥'],
  [/\\neq?(?![a-z])|(?<!\d)!=/g, '≠'],
  [/\\lt(?![a-z])/g, '<'],
  [/\\gt(?![a-z])/g, '>'],
  [/\\approx/g, '≈'],
  [/\\pm(?![a-z])|\+\/-/g, '±'],
  [/\\mp(?![a-z])/g, '∓'],
  [/\\in(?![a-z])/g, '∈'],
  [/\\cup|(?<=[)\]] ?)U(?= ?[([])/g, '∪'],
  [/\\[lr]?vert/g, '|'],
  [/\\langle/g, '('],
  [/\\rangle/g, ')'],
  [/\\(?:emptyset|varnothing)|∅/g, '\\{\\}'],
  [/π/g, '\\pi '],
  [/√/g, '\\sqrt '],
  [/[²³]/g, (digit) => `^${digit.normalize('NFKC')}`],
  [/[¼-¾⅐-⅞]/g, (sign) => ` ${sign.normalize('NFKC').replace('⁄', '/')}`],
  [/(?<![\w.])(\d+(?:\.\d+)?)[eE]([-+]?\d+)\b/g, '($1*10^{$2})'],
  [
    /(?<![\d.^_/]|frac ?)(\d+) *(?:\\frac *(?:\{(\d+)\}|(\d)) *(?:\{(\d+)\}|(\d))| (\d+)\/(\d+))/g,
    mixedNumber,
  ],
  [/(?<=[\d)]) +(hundred|thousand|million|billion)\b/g, (_, scale) => `*${SCALES[scale]}`],
];

/** One spelling for each piece of notation, without markup, currency, percent and degree signs, or a unit at the end. */
export function normalise(answer: string): string {
  const spelled = REWRITES.reduce(
    (text, [pattern, to]) => (typeof to === 'string' ? text.replace(pattern, to) : text.replace(pattern, to)),
    unwrapText(answer),
  );
  const text = joinDigitGroups(spelled.replace(/ +/g, ' ').replace(/^ |[ .,;]+$/g, ''));
  if (NUMBER_WORDS.includes(text.toLowerCase())) return String(NUMBER_WORDS.indexOf(text.toLowerCase()));
  return text.replace(UNIT, (unit) => (ARITHMETIC.test(unit) ? unit : ''));
}

/** Whether normalised text has prose in it. */
export function hasWords(text: string): boolean {
  return WORD.test(text);
}

export function tokenise(text: string): Tokens {
  return (text.match(TOKEN) ?? []).map((token) => (isVariable(token) ? plainSubscript(token) : token));
}

export function isVariable(token: string): boolean {
  return IS_VARIABLE.test(token);
}

export function scaleOf(word: string): number | undefined {
  return Object.hasOwn(SCALES, word) ? SCALES[word] : undefined;
}

/** `x_1` and `x_{ 1 }` are one name. */
function plainSubscript(name: string): string {
  return name.replaceAll(' ', '').replace(/_(\w+)/, '_{$1}');
}

/** A single letter in `\text` after a number is a unit, whatever the letter. */
function unwrapText(text: string): string {
  const wrapper = String.raw`\\(?:text[a-z]*|math(?:rm|bf|it)|mbox|operatorname|boxed)\s*\{([^{}]*)\}`;
  const withoutUnit = text.replace(
    /(?<=[\d}])[\s\\,~]*\\(?:text|mbox)\{\s*[a-df-hj-zA-Z]\s*\}(?:\^\{?\d\}?)?\s*$/,
    '',
  );
  return withoutUnit.replace(new RegExp(wrapper, 'g'), ' $1 ').replace(new RegExp(wrapper, 'g'), ' $1 ');
}

/** Inside brackets a comma parts coordinates, as in `(12,102)`. */
function joinDigitGroups(text: string): string {
  if (/[([]|\\\{/.test(text)) return text;
  return text
    .replace(/^(-?\d+),(\d\d)$|^(-?0),(\d{3,})$/, '$1$3.$2$4')
    .replace(/(?<![\d.]|\d,)[1-9]\d{0,2}(?:[, ]\d{3})+(?!,?\d)/g, (number) => number.replace(/\D/g, ''));
}

function mixedNumber(all: string, whole: string, ...groups: (string | undefined)[]): string {
  const [top, bottom] = groups.slice(0, 6).filter((group) => group !== undefined);
  return Number(top) < Number(bottom) ? `{${whole}+${top}/${bottom}}` : all;
}
