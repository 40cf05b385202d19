import { sum } from '../evaluate/metrics';
import type { RunEvent } from '../run/events';
import { applyEvent, foldEvents } from '../run/fold';
import type { Run } from '../run/run';
import { pathTo, type StepNode, type Tree } from '../run/tree';

/** A problem's share of the prompt, and the steps that it is writing. */
const SPARE_TOKENS = 400;
const CHARACTERS_A_TOKEN = 3.5;

/** Is told each event of a problem's runs, and resolves once they may go on. */
export type TakeTurn = (run: Run, event: RunEvent) => Promise<void>;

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

  async use(runs: readonly Run[], work: (takeTurn: TakeTurn) => Promise<void>): Promise<void> {
    const least = SPARE_TOKENS + runs[0].problem.text.length / CHARACTERS_A_TOKEN;
    const claim: Claim = { tokens: least, resume: [] };
    const trees = new Map(runs.map((run) => [run, foldEvents(run.events)]));
    this.claims.add(claim);
    try {
      await this.turnOf(claim);
      await work((run, event) => {
        const tree = trees.get(run);
        if (tree) applyEvent(tree, event);
        if (event.type === 'added' || event.type === 'stopped')
          claim.tokens = least + tokensInUse([...trees.values()]);
        return this.turnOf(claim);
      });
    } finally {
      this.claims.delete(claim);
      this.resumeThoseThatFit();
    }
  }

  private turnOf(claim: Claim): Promise<void> {
    return new Promise((resume) => {
      claim.resume.push(resume);
      this.resumeThoseThatFit();
    });
  }

  /** The first always goes on, however large it is. */
  private resumeThoseThatFit(): void {
    let total = 0;
    for (const [place, claim] of [...this.claims].entries()) {
      total += claim.tokens;
      if (place > 0 && total > this.cachedTokens) return;
      for (const resume of claim.resume.splice(0)) resume();
    }
  }
}

/** Those of the paths that may yet go on. A step that several methods share is cached once. */
function tokensInUse(trees: readonly Tree[]): number {
  const steps = trees.flatMap(({ nodes, stopped }) => (stopped ? [] : nodes.filter(isOpen).flatMap(pathTo)));
  return sum([...new Map(steps.map(({ text, cost, samples }) => [text, cost.generated / samples])).values()]);
}

function isOpen({ children, ends, dead, answer }: StepNode): boolean {
  return !ends && !dead && answer === undefined && children.every((child) => child.dead);
}
