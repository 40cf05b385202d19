import type { StopReason } from '../run/events';
import type { StepNode } from '../run/tree';
import type { Events, Search } from './search';
import { conclude, samplePool } from './solutions';

/** Weighted self-consistency: of N solutions, the answer whose path scores add up to the most. */
export async function* weightedVote(search: Search, start: StepNode): Events<StopReason> {
  yield* samplePool(search, start);
  return yield* conclude(search, 'weighted');
}
