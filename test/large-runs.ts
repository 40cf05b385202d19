import { seededRandom } from '../src/run/random';
import { serialiseRunFile } from '../src/run/run-file';
import { emptyRun } from './scripted-models';

/** A made-up run file for trying the page at scale: a bushy tree, or one chain. */
export function largeRunFile(nodes, shape = 'tree') {
  const random = seededRandom(1);
  const events = [];
  for (let node = 1; node <= nodes; node++) {
    const parent = shape === 'chain' ? node - 1 : Math.floor(node * random() ** 0.25);
    const score = random();
    const probabilities = { positive: score, neutral: 0, negative: 1 - score };
    events.push(
      { type: 'added', node, parent, text: `That makes ${node} + 7 = ${node + 7} in all.`, ends: false },
      {
        type: 'scored',
        node,
        verdict: { score, label: score < 0.4 ? 'negative' : 'positive', probabilities, findings: [] },
      },
      { type: 'moved', node, why: 'positive' },
    );
  }
  return serialiseRunFile({ runs: [{ ...emptyRun({}, `A ${shape} of ${nodes} steps`), events }] });
}
