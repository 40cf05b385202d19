import { maths } from '../../../tasks/maths';
import { completionOf, envelopeOf } from '../../prm800k';
import { toJsonLines } from '../../records';
import { isComplete } from '../outcomes';
import { type Outline, type OutlineStep, pathsTo } from '../outline';
import { hasBareValues, type Labeller } from '../outline-labels';
import type { Exporter } from './exporter';

/** A record holds one path and the single steps beside it. A tree with more paths takes more, marked `same_tree`. */
export const prm800k: Exporter = {
  id: 'prm800k',
  name: 'PRM800K',
  extension: 'jsonl',
  write(outline, labelOf) {
    const labeler = outline.isModelLabelled || hasBareValues(outline) ? 'model' : null;
    const ends = [...new Set([outline.chosen ?? [], outline.ends].flat())].filter(({ parent }) => parent);
    const written = new Set<OutlineStep>();
    const records: object[] = [];
    for (const path of pathsTo(ends)) {
      if (written.has(path[path.length - 1])) continue;
      // The tries at a step go with the first path that passes them.
      const tries = path.map((step) => [
        step,
        ...(step.parent && written.has(step.parent) ? [] : siblingLeaves(step)),
      ]);
      for (const step of [outline.root, ...tries.flat()]) written.add(step);
      const record = { ...envelopeOf(labeler, null), ...recordOf(outline, tries, labelOf) };
      records.push(records.length > 0 ? { ...record, same_tree: true } : record);
    }
    return toJsonLines(records);
  },
};

function siblingLeaves(step: OutlineStep): OutlineStep[] {
  return step.parent?.children.filter((other) => other !== step && other.children.length === 0) ?? [];
}

/** The first of each step's tries is on the path. */
function recordOf(outline: Outline, tries: readonly OutlineStep[][], labelOf: Labeller): object {
  const texts = tries.map(([{ text }]) => text);
  const rated = tries.slice(0, tries.findLastIndex(([step, other]) => other ?? labelOf(step)) + 1);
  const hasError = rated.some(([step]) => labelOf(step) === 'negative');
  const hasAnswer = isComplete(tries[tries.length - 1][0]);
  const finish = hasError
    ? 'found_error'
    : hasAnswer && rated.length === tries.length
      ? 'solution'
      : 'give_up';
  return {
    question: {
      problem: outline.problem.text,
      ground_truth_solution: null,
      ground_truth_answer: outline.problem.gold ?? null,
      pre_generated_steps: texts,
      pre_generated_answer: hasAnswer ? maths.readAnswer(texts) : null,
      pre_generated_verifier_score: null,
    },
    label: {
      steps: rated.map((steps, index) => ({
        completions: steps.map((step) => completionOf(step.text, labelOf(step))),
        human_completion: null,
        chosen_completion: index === rated.length - 1 && labelOf(steps[0]) === 'negative' ? null : 0,
      })),
      total_time: null,
      finish_reason: outline.isBadProblem ? 'bad_problem' : finish,
    },
  };
}
