import { isArithmeticWord, type Token } from './tokens';

// Each test asks whether the words beside an expression could be part of it. If so, the check stays silent.

const COMPOUND_UNIT = /^(hours?|minutes?|years?|weeks?|feet|foot|dollars?|pounds?)$/;

export function startsCleanly(tokens: readonly Token[], first: number): boolean {
  const token = tokens[first];
  const [before, earlier, earliest] = [1, 2, 3].map((back): Token | undefined => tokens[first - back]);
  if (!before || ['(', '\n', '='].includes(before.text)) return true;
  // A dash with a space after it continues something, as in `apples - 3 + 4`.
  if (token.text === '-' && tokens[first + 1].start > token.end) return false;
  if (before.kind !== 'word')
    return /["“]/.test(before.text) || (/^[.,:;]$/.test(before.text) && before.end < token.start);

  const isSymbol = before.end === token.start || before.text.length === 1 || earlier?.text === '\\';
  if (isSymbol || isArithmeticWord(before)) return false;
  // `2 and 1/2 * 4`, but not `= 8 and 8 * 2`.
  if (before.text === 'and') return !(earlier?.kind === 'number' && startsFraction(tokens, first));
  // `half of 10 + 2` and `3 boxes of 4 + 2`, but not `a total of 10 + 2`.
  if (!earlier || !/^(of|by|to|from|at)$/.test(before.text)) return true;
  const countsThings = /^(of|at)$/.test(before.text) && earliest?.kind === 'number';
  return !(countsThings || earlier.kind === 'number' || earlier.kind === 'sign' || isArithmeticWord(earlier));
}

export function endsCleanly(tokens: readonly Token[], last: number): boolean {
  const [after, later, latest] = [1, 2, 3].map((ahead): Token | undefined => tokens[last + ahead]);
  if (!after || after.text === '\n' || after.text === '=' || after.text === '(') return true;
  // A comma that touches digits on both sides may be a decimal comma.
  if (after.kind !== 'word')
    return /^[.,;:)"”?]$/.test(after.text) && !(later?.kind === 'number' && later.start === after.end);

  const isSymbol = after.start === tokens[last].end || /^[^a]$/.test(after.text);
  if (isSymbol || isArithmeticWord(after)) return false;
  // `= 3 and 1/2`, `= 20% of 50`, `= 3 out of 4` and `= 2 hours 30 minutes`.
  if (after.text === 'and') return !startsFraction(tokens, last + 2);
  const next = later?.text === 'and' || later?.text === 'of' ? latest : later;
  return !(next?.kind === 'number' && (/^(of|out)$/.test(after.text) || COMPOUND_UNIT.test(after.text)));
}

function startsFraction(tokens: readonly Token[], index: number): boolean {
  const slash = tokens.at(index + 1);
  return slash?.text === '/' && slash.start === tokens[index].end;
}
