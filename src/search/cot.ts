import type { StopReason } from '../run/events';
import type { StepNode } from '../run/tree';
import type { Events, Progress, Search } from './search';

/** Chain of thought: one sampled solution. Its steps are scored to be looked at, and the scores change nothing. */
export async function* chainOfThought(search: Search, _: StepNode, { node }: Progress): Events<StopReason> {
  return (yield* search.completeUnguided(node)) ? 'answer' : 'max-steps';
}
