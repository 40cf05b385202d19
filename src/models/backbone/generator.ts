import { ContextFullError } from '../../run/errors';
import { seededRandom } from '../../run/random';
import { DEFAULT_STEP_TOKENS } from '../../run/run';
import { formatCount } from '../../run/words';
import type { SampledStep, SampleOptions, StepContext, StepGenerator } from '../../search/models';
import type { Backbone } from './backbone';
import type { Framing } from './framing';
import { Guesser } from './guess';
import { sampleToken } from './sampling';

export class BackboneGenerator implements StepGenerator {
  private readonly endTokens: Set<number>;
  private readonly specialTokens: Set<number>;
  private readonly guesser = new Guesser();

  constructor(
    private readonly backbone: Backbone,
    private readonly framing: Framing,
    private readonly draw: typeof sampleToken = sampleToken,
  ) {
    this.endTokens = new Set([backbone.architecture.endTokens, framing.tokenizer.endToken() ?? []].flat());
    this.specialTokens = new Set(framing.tokenizer.specialTokens());
  }

  get cachedTokens(): number {
    return this.backbone.cachedTokens;
  }

  async sampleSteps(context: StepContext, options: SampleOptions): Promise<SampledStep[]> {
    const prefix = this.framing.context(context);
    return Promise.all(options.seeds.map((_, sample) => this.sampleStep(context, prefix, sample, options)));
  }

  private async sampleStep(
    before: StepContext,
    prefix: number[],
    sample: number,
    options: SampleOptions,
  ): Promise<SampledStep> {
    const { tokenizer, task, limit } = this.framing;
    const { maxTokens = task.stepTokens ?? DEFAULT_STEP_TOKENS } = options;
    const random = seededRandom(options.seeds[sample]);
    const tokenIds: number[] = [];
    let step = task.readStep('');
    let endOfTurn = false;
    const allowed = (token: number): boolean =>
      tokenIds.length === 0
        ? this.canOpenStep(token)
        : this.endTokens.has(token) || !this.specialTokens.has(token);

    while (!endOfTurn && !step.isWhole && tokenIds.length < maxTokens) {
      if (prefix.length + tokenIds.length >= limit) throw contextFull(limit);
      const tokens = [...prefix, ...tokenIds];
      const logits = await this.backbone.nextLogits(tokens, options.signal, (count) =>
        this.guesser.guess(tokens, count),
      );
      const token = this.draw(logits, options.temperature, random, allowed);
      tokenIds.push(token);
      endOfTurn = this.endTokens.has(token);
      if (!endOfTurn) step = task.readStep(tokenizer.decode(tokenIds), before);
      options.onText?.(sample, step.text);
    }
    this.guesser.remember(prefix, tokenIds);

    const withStep = [...prefix, ...this.framing.step(step.text)];
    if (withStep.length > limit) throw contextFull(limit);
    // The separator goes through every layer now, so that the score and the next step both find it cached.
    await this.backbone.hiddenStates(withStep, this.backbone.architecture.layers, options.signal);
    return {
      text: step.text,
      tokens: tokenIds.length,
      tokenIds,
      ends: endOfTurn || step.ends || task.endsSolution(step.text),
      cutOff: !endOfTurn && !step.isWhole,
    };
  }

  private canOpenStep(token: number): boolean {
    const { task, tokenizer } = this.framing;
    return !this.endTokens.has(token) && task.canOpenStep(tokenizer.decode([token]));
  }
}

function contextFull(limit: number): ContextFullError {
  return new ContextFullError(`The solution filled the model's context of ${formatCount(limit)} tokens.`);
}
