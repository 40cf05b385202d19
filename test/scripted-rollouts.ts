import { seededRandom } from '../src/run/random';
import { DEFAULT_LABELLING } from '../src/run/run';
import { maths } from '../src/tasks/maths';
import { emptyRun, scriptedModels } from './scripted-models';

/** Solutions of `length` steps. Each step slips with the chance `slip(depth)`, and one slip makes the answer wrong. */
export function slippingModels(length, slip, variety = 1e6) {
  const write = (path, seed) => {
    const random = seededRandom(seed);
    const slips = random() < slip(path.length + 1);
    const step = `${slips ? 'slip' : 'fine'} ${Math.floor(random() * variety)}`;
    if (path.length + 1 < length) return step;
    return `${step}! The answer is ${[...path, step].some((text) => text.startsWith('slip')) ? 0 : 1}.`;
  };
  return { ...scriptedModels(write), task: maths };
}

export function labellingRun(method, labelling = {}, settings = {}) {
  const run = emptyRun({
    method,
    maxSteps: 64,
    ...settings,
    labelling: { ...DEFAULT_LABELLING, ...labelling },
  });
  return { ...run, problem: { ...run.problem, gold: '1' } };
}
