// A new search method, run beside chain of thought on real models.
//
//   node best-step.mjs [MODEL]
//
// It writes best-step.json, which the page opens.
import { writeFile } from 'node:fs/promises';
import { bestScored, foldEvents, serialiseRunFile, solve } from 'stepscope';
import { loadModels } from 'stepscope/node';

/**
 * Samples several steps at each depth, takes the best, and never goes back.
 * @type {import('stepscope').Method}
 */
const bestStep = {
  id: 'best-step',
  name: 'Best step',
  needsPrm: true,
  reads: ['bandwidth'],
  async *search(search, start) {
    let node = start;
    while (!node.ends) {
      if (node.depth >= search.settings.maxSteps) return 'max-steps';
      const tries = yield* search.expand(node, search.settings.bandwidth);
      node = bestScored(tries) ?? tries[0];
      yield { type: 'moved', node: node.id, why: 'ranked' };
    }
    yield search.finish(node, true);
    return 'answer';
  },
};

const problem = 'A baker makes 7 trays of 12 rolls and sells 59. How many are left?';
const models = await loadModels({ model: process.argv[2] });
const runs = await Promise.all(
  ['cot', bestStep].map((method) => solve(problem, method, models, { gold: '25' })),
);
await models.release();

for (const { settings, events } of runs)
  console.log(`${settings.method}: ${foldEvents(events).finished?.answer ?? 'no answer'}`);
await writeFile('best-step.json', serialiseRunFile({ runs }));
