import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Guesser } from './guess';

it.each([
  ['nothing for a new token', [1, 2, 3], []],
  ['what followed the longest match', [1, 2, 3, 4, 5, 9, 2, 7, 1, 2], [[3], [3, 4], [3, 4, 5]]],
  ['both of two tokens that are as likely', [1, 2, 3, 9, 1, 2, 4, 8, 1, 2], [[3], [4], [3, 9]]],
])('guesses %s', (_, text, guesses) => {
  expect(new Guesser().guess(text, 3)).toEqual(guesses);
});

it('guesses that a try rejoins an earlier one', () => {
  const guesser = new Guesser();
  const prefix = [11, 12, 13, 14, 15, 16];
  guesser.remember(prefix, [1, 2, 3, 4, 5]);
  expect(guesser.guess([...prefix, 9, 2, 3], 3)).toEqual([[4], [4, 5]]);
});

it('gives no more than is asked for, each new and one token longer than an earlier guess', () => {
  const text = fc.array(fc.nat(3), { minLength: 1, maxLength: 30 });
  const property = fc.property(text, text, fc.nat(6), (tokens, step, count) => {
    const guesser = new Guesser();
    guesser.remember(tokens, step);
    const guesses = guesser.guess(tokens, count);
    expect(guesses.length).toBeLessThanOrEqual(count);
    const seen = new Set(['']);
    for (const guess of guesses) {
      expect([seen.has(guess.slice(0, -1).join()), seen.has(guess.join())]).toEqual([true, false]);
      seen.add(guess.join());
    }
  });
  fc.assert(property, { seed: 1 });
});
