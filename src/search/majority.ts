import type { StopReason } from '../run/events';
import type { StepNode } from '../run/tree';
import type { Events, Search } from './search';
import { conclude, samplePool } from './solutions';

/** Self-consistency: the answer that most of N solutions give. Scores have no say. */
export async function* majorityVote(search: Search, start: StepNode): Events<StopReason> {
  yield* samplePool(search, start);
  return yield* conclude(search, 'majority');
}
