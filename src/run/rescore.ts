import type { RunEvent, Verdict } from './events';
import { foldEvents } from './fold';
import type { Run } from './run';

const SHAPING: readonly RunEvent['type'][] = [
  'added',
  'repeated',
  'given',
  'edited',
  'undone',
  'redone',
  'labelled',
];

/** A run's steps under another PRM. What its search did is left out, because the old scores decided that. */
export function rescored(
  run: Run,
  prm: Pick<Run['models'], 'prm' | 'thresholds'>,
  verdicts: ReadonlyMap<number, Verdict>,
): Run {
  const steps = run.events
    .filter(({ type }) => SHAPING.includes(type))
    .map((event) => ({ ...event, cost: undefined, time: undefined }));
  return {
    ...run,
    prmInput: undefined,
    models: { generator: run.models.generator, ...prm },
    events: [
      ...steps,
      { type: 'moved', node: foldEvents(run.events).current.id, why: 'resumed' },
      ...[...verdicts].map(([node, verdict]): RunEvent => ({ type: 'scored', node, verdict })),
    ],
  };
}
