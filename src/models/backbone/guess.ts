/** Tokens that may come next. Each guess is one token longer than the empty one, or than an earlier guess. */
export type Guesses = readonly (readonly number[])[];

interface Guess {
  tokens: number[];
  chance: number;
}

/** A match counts this many times more for each further token in it, up to the longest. */
const WEIGHT_PER_TOKEN = 4;
const LONGEST_MATCH = 6;
/** The model may write something that it has not written before, however many matches agree. */
const NOVELTY = { weight: 4, chance: 0.2 };
/** A row is cheap, but not free. */
const LEAST_CHANCE = 0.08;
const STEPS_REMEMBERED = 32;

/**
 * Guesses by what followed wherever the text ended this way before, as in prompt lookup decoding (Saxena 2023).
 * A solution repeats its problem's words and its own numbers, and another try at a step repeats much of the last.
 */
export class Guesser {
  private readonly steps: number[][] = [];

  remember(prefix: readonly number[], step: readonly number[]): void {
    this.steps.push([...prefix.slice(-LONGEST_MATCH), ...step]);
    if (this.steps.length > STEPS_REMEMBERED) this.steps.shift();
  }

  /** The likeliest `count` or fewer. They branch where two tokens are likelier than one and its successor. */
  guess(text: readonly number[], count: number): Guesses {
    const chosen: number[][] = [];
    let open = this.lengthen(text, { tokens: [], chance: 1 });
    while (chosen.length < count && open.length > 0) {
      const [best, ...others] = open.sort((a, b) => b.chance - a.chance);
      chosen.push(best.tokens);
      open = [...others, ...this.lengthen(text, best)];
    }
    return chosen;
  }

  private lengthen(text: readonly number[], { tokens, chance }: Guess): Guess[] {
    const ending = [...text, ...tokens];
    const weights = new Map<number, number>();
    let total = NOVELTY.weight;
    for (const source of [ending, ...this.steps]) {
      for (let next = source === ending ? 1 : LONGEST_MATCH; next < source.length; next++) {
        const length = matchLength(source, next, ending);
        if (length === 0) continue;
        weights.set(source[next], (weights.get(source[next]) ?? 0) + WEIGHT_PER_TOKEN ** length);
        total += WEIGHT_PER_TOKEN ** length;
      }
    }
    return [...weights]
      .map(([token, weight]) => ({
        tokens: [...tokens, token],
        chance: (chance * (1 - NOVELTY.chance) * weight) / total,
      }))
      .filter((guess) => guess.chance >= LEAST_CHANCE);
  }
}

/** How many of the tokens before `end` in `source` are the last ones of `text`. */
function matchLength(source: readonly number[], end: number, text: readonly number[]): number {
  const most = Math.min(LONGEST_MATCH, end, text.length);
  let length = 0;
  while (length < most && source[end - 1 - length] === text[text.length - 1 - length]) length++;
  return length;
}
