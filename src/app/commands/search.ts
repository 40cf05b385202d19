import { type CatalogueModel, findModel } from '../../engine/catalogue';
import { InputError } from '../../run/errors';
import type { Run } from '../../run/run';
import { type StepNode, textsTo } from '../../run/tree';
import { type Job, SOLVE } from '../../search/perform';
import { maths } from '../../tasks/maths';
import { performJobs, withModel } from '../activity';
import { notify, select, useInterface } from '../interface';
import { chosenModel, usePreferences } from '../preferences';
import type { Side } from '../scene';
import { openFile, show, useWorkspace } from '../workspace';
import { seek } from './play';

const MORE_SIBLINGS = 3;

/** Runs both sides on the problem in the box. The run that is open stays until the model is ready. */
export async function solve(): Promise<void> {
  const { form } = useInterface.getState();
  const [text, gold] = [form.problem.trim(), form.gold.trim()];
  if (text === '') return notify({ text: 'The problem is empty. Type one, or choose one from Examples.' });
  await withModel(chosenModel(), { problem: text, path: [] }, (description) => {
    const problem = { text, task: maths.id, ...(gold && { gold }) };
    const runs = usePreferences
      .getState()
      .sides.map((settings): Run => ({ problem, settings, ...description, events: [] }));
    return performJobs(openFile({ runs }), new Map(runs.map((_, side) => [side, SOLVE])));
  });
}

export function continueFrom(side: Side, node: StepNode): Promise<void> {
  return work(side, { kind: 'search', from: node.id }, node, () =>
    select({ run: side.index, node: node.id }),
  );
}

export function sampleSiblings(side: Side, node: StepNode): Promise<void> {
  const parent = node.parent ?? node;
  return work(side, { kind: 'siblings', parent: parent.id, count: MORE_SIBLINGS }, parent);
}

/** Scores the steps that were edited, or copied after an edit, while no model was loaded. */
export function scoreMissing(side: Side): Promise<void> {
  const nodes = side.finalTree.nodes.filter(({ parent, verdict, hidden }) => parent && !verdict && !hidden);
  return work(side, { kind: 'score', nodes: nodes.map(({ id }) => id) }, side.finalTree.nodes[0]);
}

/** A run's scores must all come from one PRM, so it goes on with its own model, whichever is chosen now. */
export function modelOf({ models }: Run): CatalogueModel | undefined {
  const model = findModel(models.generator);
  return model?.head === models.prm ? model : undefined;
}

async function work(side: Side, job: Job, from: StepNode, before?: () => void): Promise<void> {
  const { open } = useWorkspace.getState();
  const model = modelOf(side.run);
  if (!model) {
    throw new InputError(
      `This run was made with ${side.run.models.generator} and ${side.run.models.prm ?? 'no PRM'}, which the page ` +
        'does not have. Press Run to solve its problem with a model from the list.',
    );
  }
  if (!open) return;
  await withModel(model, { problem: side.run.problem.text, path: textsTo(from) }, () => {
    // Another run may have been opened during the download.
    if (useWorkspace.getState().open !== open) show(open);
    seek(Infinity);
    before?.();
    return performJobs(open, new Map([[side.index, job]]));
  });
}
