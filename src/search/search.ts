import type { RunEvent, StopReason } from '../run/events';
import { deriveSeed } from '../run/random';
import type { Run, SearchSettings } from '../run/run';
import { shownChildren, type StepNode, textsTo, timesSampled, type Tree } from '../run/tree';
import { judgeSteps } from './judge';
import type { Models } from './models';

export type Events<Result = void> = AsyncGenerator<RunEvent, Result>;

/** Goes on from `start` and says why it stopped. Each event is in `search.tree` by the time it resumes. */
export type SearchMethod = (search: Search, start: StepNode, progress: Progress) => Events<StopReason>;

/** Where a search stands, and how many steps it has sampled. That is `start` and none, unless it was cut off before. */
export interface Progress {
  node: StepNode;
  sampled: number;
}

/** A step that is still being written. */
export interface Draft {
  parent: number;
  sample: number;
  text: string;
}

export interface SearchHooks {
  signal?: AbortSignal;
  onDraft?: (draft: Draft) => void;
}

/** The moves that methods are made of. */
export class Search {
  readonly settings: SearchSettings;
  private readonly problem: string;

  constructor(
    run: Run,
    readonly tree: Tree,
    private readonly models: Models,
    private readonly hooks: SearchHooks,
  ) {
    this.settings = run.settings;
    this.problem = run.problem.text;
  }

  /** Samples steps after `parent` and scores the new ones. A repeat returns the node that has its text. */
  async *expand(parent: StepNode, count: number): Events<StepNode[]> {
    const { signal, onDraft } = this.hooks;
    signal?.throwIfAborted();
    const path = textsTo(parent);
    const first = timesSampled(parent);
    // Methods with one seed share their first tries, so they part only where one of them chooses otherwise.
    const seeds = Array.from({ length: count }, (_, i) =>
      deriveSeed(this.settings.seed, this.problem, ...path, first + i),
    );
    const started = performance.now();
    const steps = await this.models.generator.sampleSteps(
      { problem: this.problem, path },
      {
        seeds,
        temperature: this.settings.temperature,
        signal,
        onText: (sample, text) => onDraft?.({ parent: parent.id, sample, text }),
      },
    );
    const ms = shareOfTime(started, count);

    const nodes: StepNode[] = [];
    for (const { text, tokens, tokenIds, ends, cutOff } of steps) {
      const cost = { generated: tokens, scored: 0, ms };
      const twin = shownChildren(parent).find((child) => child.text === text);
      const node = twin?.id ?? this.tree.nodes.length;
      yield twin
        ? { type: 'repeated', node, cost }
        : {
            type: 'added',
            node,
            parent: parent.id,
            text,
            ends,
            ...(tokenIds && { tokenIds }),
            ...(cutOff && { cutOff }),
            cost,
          };
      nodes.push(this.tree.nodes[node]);
    }
    if (this.models.scorer) yield* this.score(nodes);
    return nodes;
  }

  /** Scores those of `nodes` that have no score yet. */
  async *score(nodes: readonly StepNode[]): Events {
    const unscored = [...new Set(nodes)].filter(({ verdict }) => !verdict);
    const options = { arithmeticCheck: this.settings.arithmeticCheck, signal: this.hooks.signal };
    const started = performance.now();
    const judgements = await Promise.all(
      unscored.map((node) =>
        judgeSteps(
          this.models,
          { problem: this.problem, path: textsTo(node).slice(0, -1) },
          [node.text],
          options,
        ),
      ),
    );
    const ms = shareOfTime(started, unscored.length);
    for (const [index, [{ verdict, tokens }]] of judgements.entries()) {
      yield { type: 'scored', node: unscored[index].id, verdict, cost: { generated: 0, scored: tokens, ms } };
    }
  }

  /** Takes one step after another, whatever their scores. Returns whether the solution ended. */
  async *completeUnguided(start: StepNode): Events<boolean> {
    let node = start;
    while (!node.ends) {
      if (node.depth >= this.settings.maxSteps) return false;
      [node] = yield* this.expand(node, 1);
      yield { type: 'moved', node: node.id, why: 'unguided' };
    }
    yield this.finish(node, false);
    return true;
  }

  finish(node: StepNode, guided: boolean): RunEvent {
    const answer = this.models.task.readAnswer(textsTo(node).filter(Boolean));
    return { type: 'finished', node: node.id, answer, guided };
  }
}

function shareOfTime(started: number, parts: number): number {
  return Math.round((performance.now() - started) / parts);
}
