import type { StopReason } from '../run/events';
import type { StepNode } from '../run/tree';
import type { Events, Search } from './search';
import { conclude, samplePool } from './solutions';

/** Of N solutions, the one with the best path score, or the best score from an outcome reward model. */
export async function* bestOfN(search: Search, start: StepNode): Events<StopReason> {
  yield* samplePool(search, start);
  return yield* conclude(search, search.settings.rankBy);
}
