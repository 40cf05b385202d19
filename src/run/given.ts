import type { Given } from './events';
import type { ValueKind } from './run';

// The words for what an imported file says of its steps.

export const VALUE_NAMES: Record<ValueKind | 'label', { short: string; name: string; meaning: string }> = {
  label: { short: 'label', name: 'label', meaning: 'says whether a step is right' },
  'prm-score': {
    short: 'their PRM',
    name: 'PRM score',
    meaning: 'is a reward model’s guess that a step is right',
  },
  'rollout-rate': {
    short: 'rate',
    name: 'rollout rate',
    meaning: 'is the share of solutions from a step that ended right',
  },
  reward: {
    short: 'reward',
    name: 'reward',
    meaning: 'is what the search gave a step, on a scale of its own',
  },
  'q-value': { short: 'Q', name: 'Q value', meaning: 'is the return that the search expected from a step' },
};

/** As in "the label negative and the rollout rate 0.00". Empty if the file says neither. */
export function describeGiven({ label, value }: Given = {}, kind: ValueKind = 'reward'): string {
  return [
    label && `the label ${label}`,
    value !== undefined && `the ${VALUE_NAMES[kind].name} ${value.toFixed(2)}`,
  ]
    .filter(Boolean)
    .join(' and ');
}

/** Where the step stands between wrong, 0, and right, 1. A reward beyond that range does not say. */
export function goodnessOf({ label, value }: Given = {}): number | undefined {
  if (label) return { positive: 1, neutral: 0.5, negative: 0 }[label];
  return value !== undefined && value >= 0 && value <= 1 ? value : undefined;
}
