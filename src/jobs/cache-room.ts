import type { RunEvent } from '../run/events';
import type { Problem } from '../run/run';

/** A problem's share of the prompt, and the steps that it is writing. */
const SPARE_TOKENS = 400;
const CHARACTERS_A_TOKEN = 3.5;

/** Is told each event of a problem's runs, and resolves once they may go on. */
export type TakeTurn = (event: RunEvent) => Promise<void>;

interface Claim {
  tokens: number;
  resume: (() => void)[];
}

/**
 * Shares the generator's cache among problems, in the order in which they began. Once they outgrow it, the later ones
 * wait. They would otherwise evict each other's tokens over and over, each time to be computed again.
 */
export class CacheRoom {
  private readonly claims = new Set<Claim>();

  constructor(private readonly cachedTokens = Infinity) {}

  async use({ text }: Problem, work: (takeTurn: TakeTurn) => Promise<void>): Promise<void> {
    const claim: Claim = { tokens: SPARE_TOKENS + text.length / CHARACTERS_A_TOKEN, resume: [] };
    // A step that several methods share is cached once.
    const written = new Set<string>();
    this.claims.add(claim);
    try {
      await this.turnOf(claim);
      await work((event) => {
        if (event.type === 'added' && !written.has(event.text)) {
          written.add(event.text);
          claim.tokens += event.cost?.generated ?? 0;
        }
        return this.turnOf(claim);
      });
    } finally {
      this.claims.delete(claim);
      for (const waiting of this.fitting()) for (const resume of waiting.resume.splice(0)) resume();
    }
  }

  private turnOf(claim: Claim): Promise<void> {
    return new Promise((resume) => (this.fitting().includes(claim) ? resume() : claim.resume.push(resume)));
  }

  /** The first always goes on, however large it is. */
  private fitting(): Claim[] {
    let total = 0;
    return [...this.claims].filter(
      ({ tokens }, place) => (total += tokens) <= this.cachedTokens || place === 0,
    );
  }
}
