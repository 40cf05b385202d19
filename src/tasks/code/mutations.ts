import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/python';

export const FAMILIES = ['arithmetic', 'comparison', 'boolean', 'assignment', 'unary', 'constant'] as const;
export type Family = (typeof FAMILIES)[number];

/** One change to a step: its characters `from` to `to` give way to `put`, and all the others stay. */
export interface Mutation {
  step: number;
  family: Family;
  from: number;
  to: number;
  put: string;
}

type Change = Omit<Mutation, 'step'>;

/** The slips that a person or a model might make. */
const MISTAKEN: Partial<Record<string, readonly string[]>> = {
  '+': ['-', '*'],
  '-': ['+'],
  '*': ['+', '/'],
  '/': ['*', '//'],
  '//': ['/', '%'],
  '%': ['//'],
  '**': ['*'],
  '&': ['|'],
  '|': ['&'],
  '^': ['&'],
  '<<': ['>>'],
  '>>': ['<<'],
  '<': ['<=', '>'],
  '<=': ['<', '>='],
  '>': ['>=', '<'],
  '>=': ['>', '<='],
  '==': ['!='],
  '!=': ['=='],
  in: ['not in'],
  'not in': ['in'],
  is: ['is not'],
  'is not': ['is'],
  and: ['or'],
  or: ['and'],
  True: ['False'],
  False: ['True'],
};

const OPERATOR_FAMILIES: Partial<Record<string, Family>> = {
  ArithOp: 'arithmetic',
  BitOp: 'arithmetic',
  CompareOp: 'comparison',
  in: 'comparison',
  is: 'comparison',
  not: 'comparison',
  and: 'boolean',
  or: 'boolean',
};

/** Every mutation of a function's body, in the order of the text. */
export function mutationsOf(steps: readonly string[]): Mutation[] {
  const HEADER = 'def f():\n';
  const source = `${HEADER}${steps.join('\n')}\n`;
  const changes: Change[] = [];
  parser.parse(source).iterate({ enter: ({ node }) => void changes.push(...changesTo(node, source)) });

  let next = HEADER.length;
  return steps.flatMap(({ length }, step) => {
    const start = next;
    next += length + 1;
    return changes
      .filter(({ from, to }) => from >= start && to <= start + length)
      .map((change) => ({ ...change, step, from: change.from - start, to: change.to - start }))
      .sort((a, b) => a.from - b.from);
  });
}

export function mutated(step: string, { from, to, put }: Mutation): string {
  return step.slice(0, from) + put + step.slice(to);
}

function changesTo(node: SyntaxNode, source: string): Change[] {
  const text = source.slice(node.from, node.to);
  const each = (
    family: Family,
    puts: readonly string[] = [],
    { from, to }: Pick<Change, 'from' | 'to'> = node,
  ): Change[] => puts.map((put) => ({ family, from, to, put }));
  switch (node.name) {
    case 'BinaryExpression': {
      const operator = operatorOf(node);
      if (!operator) return [];
      const written = source.slice(operator.from, operator.to).replace(/\s+/, ' ');
      return each(operator.family, MISTAKEN[written], operator);
    }
    case 'UpdateOp':
      return each('assignment', [...(MISTAKEN[text.slice(0, -1)] ?? []).map((sign) => `${sign}=`), '=']);
    case 'UnaryExpression': {
      const sign = /^(?:[-~]|not\b ?)/.exec(text)?.[0];
      // Without its sign, `return-x` would be one word.
      const put = /\w/.test(source[node.from - 1]) ? ' ' : '';
      return sign ? each('unary', [put], { from: node.from, to: node.from + sign.length }) : [];
    }
    case 'Boolean':
      return each('constant', MISTAKEN[text]);
    case 'Number':
      return each('constant', neighboursOf(text));
    default:
      return [];
  }
}

/** `not in` and `is not` are two nodes each. */
function operatorOf(expression: SyntaxNode): Omit<Change, 'put'> | undefined {
  for (let child = expression.firstChild; child; child = child.nextSibling) {
    const family = OPERATOR_FAMILIES[child.name];
    const { from, to, nextSibling } = child;
    if (family)
      return { family, from, to: nextSibling && OPERATOR_FAMILIES[nextSibling.name] ? nextSibling.to : to };
  }
  return undefined;
}

function neighboursOf(number: string): string[] {
  const [, whole, decimals = ''] = /^(\d+)(\.\d*)?$/.exec(number) ?? [];
  if (!whole) return [];
  return [BigInt(whole) + 1n, BigInt(whole) - 1n].flatMap((value) =>
    value < 0 ? [] : `${value}${decimals}`,
  );
}
