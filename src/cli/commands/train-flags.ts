import { basename } from 'node:path';
import { Command, Option } from 'commander';
import { recipeOf, type TrainingPlan } from '../../jobs/train';
import type { Head } from '../../models/heads/head-card';
import { layersRead } from '../../models/heads/head-input';
import { VALIDATION_EVERY } from '../../training/datasets';
import { OBJECTIVE_NAMES, type ObjectiveName } from '../../training/objectives';
import { FINE_TUNING, RECIPE } from '../../training/train-head';
import { listOf, positiveNumber, score, wholeNumber } from '../flag-values';
import { type CommonFlags, withBackboneFlags } from '../flags';

export interface TrainFlags extends Omit<CommonFlags, 'orm'> {
  out: string;
  problems?: number[];
  weights?: number[];
  labels?: number[];
  from?: string;
  objective?: ObjectiveName;
  layer?: number[];
  previousToken?: true;
  question?: string;
  units?: number;
  tuneOn?: number;
  rejectRight?: number;
  epochs?: number;
  patience?: number;
  rate?: number;
  seed: number;
  orm?: boolean;
}

export function withTrainFlags(command: Command): Command {
  return withBackboneFlags(command)
    .argument('<files...>', 'labelled steps; the first file sets the calibration and the thresholds')
    .requiredOption('--out <folder>', 'where head.onnx, card.json and loss.svg go')
    .option(
      '--problems <n,n>',
      'how many of the first problems of each file to use, a fifth of them for validation (default: all)',
      listOf(wholeNumber(VALIDATION_EVERY)),
    )
    .option('--weights <w,w>', 'how much a step of each file counts (default: 1)', listOf(positiveNumber))
    .option(
      '--labels <n,n>',
      'the most labels of one problem, for each file (default: all)',
      listOf(wholeNumber(1)),
    )
    .option(
      '--from <head>',
      'fine-tune a copy of this head, whose model is then the default; --out must be another folder',
    )
    .addOption(
      new Option(
        '--objective <name>',
        `what the head learns to predict (default: ${RECIPE.objective}, or ${FINE_TUNING.objective} with --from)`,
      ).choices(OBJECTIVE_NAMES),
    )
    .option(
      '--layer <n,n>',
      'read hidden states after this many layers, or after each of several (default: two thirds)',
      listOf(wholeNumber(1)),
    )
    .option('--previous-token', "beside each token's states, also read those of the token before it")
    .option('--question <text>', 'also read the state in which the model would answer this about the step')
    .addOption(
      new Option('--units <n>', `the width of a new head (default: ${RECIPE.units})`)
        .argParser(wholeNumber(1, 1024))
        .conflicts('from'),
    )
    .option(
      '--tune-on <n>',
      'how many of the first files set the calibration and thresholds (default: 1)',
      wholeNumber(1),
    )
    .option(
      '--reject-right <share>',
      'set the upper threshold to reject this share of right steps (default: for the best first-error F1)',
      score,
    )
    .option(
      '--epochs <n>',
      `the most passes over the training steps (default: ${RECIPE.epochs}, or ${FINE_TUNING.epochs} with --from)`,
      wholeNumber(1),
    )
    .option(
      '--patience <n>',
      `stop after this many epochs without a better validation loss (default: ${RECIPE.patience}, or ${FINE_TUNING.patience} with --from)`,
      wholeNumber(1),
    )
    .option(
      '--rate <r>',
      `the highest learning rate (default: ${RECIPE.rate}, or ${FINE_TUNING.rate} with --from)`,
      positiveNumber,
    )
    .option('--seed <n>', 'the seed for the first weights, the order of steps and dropout', wholeNumber(0), 0)
    .option('--orm', 'train an outcome reward model, on final answers alone');
}

/** With every default spelled out, and no path of the machine that it ran on. */
export function commandFor(plan: TrainingPlan, flags: TrainFlags, card: Head['card']): string {
  const { datasets, judged, seed, start } = plan;
  const recipe = recipeOf(plan);
  const options = {
    from: start && basename(start.id),
    model: card.backbone.id,
    task: flags.task,
    problems: flags.problems?.join(),
    weights: flags.weights?.join(),
    labels: flags.labels?.join(),
    objective: recipe.objective,
    layer: layersRead(card).join(),
    question: card.question,
    units: flags.units,
    'context-tokens': flags.contextTokens,
    'tune-on': flags.tuneOn,
    'reject-right': flags.rejectRight,
    epochs: recipe.epochs,
    patience: recipe.patience,
    rate: flags.rate,
    seed,
    out: basename(flags.out),
  };
  const given = Object.entries(options).flatMap(([flag, value]) =>
    value === undefined ? [] : [`--${flag}`, String(value)],
  );
  const words = [
    ...datasets.map(({ name }) => name),
    ...(judged === 'solutions' ? ['--orm'] : []),
    ...(card.previousToken ? ['--previous-token'] : []),
    ...given,
  ];
  const quoted = (word: string): string =>
    /^[\w.,/+-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
  return `stepscope train ${words.map(quoted).join(' ')}`;
}
