import { foldEvents } from '../src/run/fold';
import { DEFAULT_SETTINGS } from '../src/run/run';
import { pathTo, shownChildren } from '../src/run/tree';
import { performOn, SOLVE } from '../src/search/perform';
import { maths } from '../src/tasks/maths';

export const THRESHOLDS = { neutral: 0.3, negative: 0.6 };

/** Steps carry their own verdict: `a+` is positive, `a~` neutral and `a-` negative. `!` ends the solution. */
function scoreOf(text) {
  if (text.includes('~')) return text.includes('~~') ? 0.45 : 0.55;
  return text.endsWith('-') ? 0.1 : 0.9;
}

/** `write(path, seed)` gives the next step's text. */
export function scriptedModels(write) {
  return {
    task: { ...maths, readAnswer: (steps) => steps.at(-1), answerKey: (answer) => answer.split('!')[0] },
    generator: {
      async sampleSteps({ path }, { seeds, signal }) {
        signal?.throwIfAborted();
        return seeds
          .map((seed) => write(path, seed))
          .map((text) => ({ text, tokens: 2, tokenIds: [1, 2], ends: text.includes('!'), cutOff: false }));
      },
    },
    scorer: {
      thresholds: THRESHOLDS,
      async scoreSteps(_, candidates) {
        return candidates.map((text) => ({
          probabilities: { positive: scoreOf(text), neutral: 0, negative: 1 - scoreOf(text) },
          tokens: 3,
        }));
      },
    },
  };
}

export function inOrder(script) {
  const steps = script.split(' ');
  return scriptedModels(() => {
    if (steps.length === 0) throw new Error('The script has run out.');
    return steps.shift();
  });
}

export function emptyRun(settings = {}, text = 'What is 2 + 3?') {
  return {
    problem: { text, task: 'maths' },
    settings: { ...DEFAULT_SETTINGS, ...settings },
    models: { generator: 'scripted', prm: 'scripted', thresholds: THRESHOLDS },
    events: [],
  };
}

export async function search(models, settings = {}, hooks = {}) {
  const run = await performOn(emptyRun(settings), SOLVE, models, hooks);
  const tree = foldEvents(run.events);
  return {
    run,
    tree,
    shape: shapeOf(tree.nodes[0]),
    path: pathTo(tree.current)
      .map(({ text }) => text)
      .join(' '),
  };
}

/** `a(b c†)×2`: children in brackets, † for a dead node, and the count of a repeated one. */
export function shapeOf(node) {
  const describe = (child) => {
    const below = shapeOf(child);
    return (
      child.text +
      (child.dead ? '†' : '') +
      (child.samples > 1 ? `×${child.samples}` : '') +
      (below && `(${below})`)
    );
  };
  return shownChildren(node).map(describe).join(' ');
}
