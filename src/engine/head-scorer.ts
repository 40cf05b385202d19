import type { Blame } from '../run/events';
import type { Thresholds } from '../run/run';
import type { StepContext, StepScore, StepScorer } from '../search/models';
import type { Backbone } from './backbone';
import type { Framing } from './framing';
import type { HeadCard } from './head-card';
import { stackRows } from './network';
import type { Session } from './onnx/runtime';

/** The hidden states that a head reads: of the path's last step with its separator, or of all its steps. */
export async function judgedStates(
  backbone: Backbone,
  framing: Framing,
  { layer, judges }: Pick<HeadCard, 'layer' | 'judges'>,
  { problem, path }: StepContext,
  signal?: AbortSignal,
): Promise<Float32Array[]> {
  const states = await backbone.hiddenStates(framing.context({ problem, path }), layer, signal);
  const judged = judges === 'solutions' ? path : path.slice(-1);
  return states.slice(-judged.flatMap((text) => framing.step(text)).length);
}

/** A PRM that is a small head on a backbone. The odds that a step is wrong are the sum of its tokens' odds. */
export class HeadScorer implements StepScorer {
  readonly thresholds: Thresholds;

  constructor(
    private readonly backbone: Backbone,
    private readonly framing: Framing,
    private readonly card: HeadCard,
    private readonly head: Session,
  ) {
    this.thresholds = card.thresholds;
  }

  scoreSteps(
    { problem, path }: StepContext,
    candidates: readonly string[],
    signal?: AbortSignal,
  ): Promise<StepScore[]> {
    return Promise.all(
      candidates.map(async (text) => {
        const context = { problem, path: [...path, text] };
        const states = await judgedStates(this.backbone, this.framing, this.card, context, signal);
        const { logOdds } = await this.head.run({ states: stackRows(states) });
        const odds = Array.from(logOdds, Math.exp);
        const total = odds.reduce((a, b) => a + b);
        const positive = 1 / (1 + total);
        const shares = odds.map((tokenOdds) => tokenOdds / total);
        return {
          probabilities: { positive, neutral: 0, negative: 1 - positive },
          blame: this.card.judges === 'solutions' ? undefined : this.blame(text, shares),
          tokens: states.length,
        };
      }),
    );
  }

  /** Tokens that are only part of a character are joined until it is whole. */
  private blame(text: string, shares: readonly number[]): Blame[] {
    const tokens = this.framing.step(text);
    const pieces: Blame[] = [];
    let start = 0;
    for (let end = 1; end <= tokens.length; end++) {
      const piece = this.framing.tokenizer.decode(tokens.slice(start, end));
      if (piece.endsWith('\uFFFD') && end < tokens.length) continue;
      const share = shares.slice(start, end).reduce((a, b) => a + b);
      pieces.push([piece, Math.round(share * 100) / 100]);
      start = end;
    }
    return pieces;
  }
}
