import { InputError } from '../run/errors';
import { chainOfThought } from './cot';
import { heuristicGreedySearch } from './hgs';
import type { SearchMethod } from './search';

export interface Method {
  id: string;
  name: string;
  needsPrm: boolean;
  search: SearchMethod;
}

export const METHODS: readonly Method[] = [
  { id: 'cot', name: 'Chain of thought', needsPrm: false, search: chainOfThought },
  { id: 'hgs', name: 'PRM search', needsPrm: true, search: heuristicGreedySearch },
];

export function methodById(id: string): Method {
  const method = METHODS.find((candidate) => candidate.id === id);
  if (!method)
    throw new InputError(`Unknown method "${id}". Choose one of ${METHODS.map(({ id }) => id).join(', ')}.`);
  return method;
}

/** A file may name a method that this version does not have. */
export function methodName(id: string): string {
  return METHODS.find((method) => method.id === id)?.name ?? id;
}
