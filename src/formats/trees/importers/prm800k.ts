import { validate } from '../../../run/errors';
import { candidateOf, recordSchema } from '../../prm800k';
import { Outline, type OutlineStep, stepsTo } from '../outline';
import type { Importer } from './importer';

/** Lightman et al. 2023, both phases. Each try at a step is a branch, and a step that a person wrote is right. */
export const prm800k: Importer = {
  id: 'prm800k',
  name: 'PRM800K',
  recognises: ({ question }) => typeof question === 'object' && question !== null,
  continues: (record) => record.same_tree === true,
  read(record, where) {
    const { question, label, labeler } = validate(recordSchema, record, where);
    const outline = new Outline({ text: question.problem, gold: question.ground_truth_answer });
    outline.isModelLabelled = labeler === 'model';
    outline.isBadProblem = label.finish_reason === 'bad_problem';
    if (outline.isBadProblem) outline.warning = 'Its labeller marked the problem itself as faulty.';

    const { steps: generated, right } = candidateOf(question);
    let last = outline.root;
    const add = (text: string, label?: OutlineStep['label'] | null): OutlineStep | undefined =>
      text === '' ? undefined : outline.add(last, { text, label: label ?? undefined });
    for (const { completions, human_completion: own, chosen_completion: chosen } of label.steps) {
      const tries = completions.map(({ text, rating }) => add(text, rating));
      const written = add(own ?? '', 'positive');
      const next =
        typeof chosen === 'number'
          ? tries[chosen]
          : (tries.find((step) => step?.text === generated[last.depth]) ?? written);
      if (!next) break;
      last = next;
    }
    outline.chosen = last;
    if (generated.length === 0) return outline;

    // In the second phase the solution goes on, unrated, past its first error.
    const rated = stepsTo(last);
    let end = rated.find(({ text, depth }) => text !== generated[depth - 1])?.parent ?? last;
    for (const text of generated.slice(end.depth))
      end = end.children.find((step) => step.text === text) ?? outline.add(end, { text });
    outline.chosen = Object.assign(end, {
      isLast: true,
      right: question.pre_generated_answer ? right : undefined,
    });
    return outline;
  },
};
