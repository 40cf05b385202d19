import { type Command, InvalidArgumentError } from 'commander';
import type { FieldNames } from '../formats/fields/names';
import { describeFields, type ProblemFile, type ProblemOptions, readProblemFile } from '../formats/problems';
import type { SolutionOptions } from '../formats/read-solutions';
import type { OnFault } from '../formats/reading/faults';
import { Remarks } from '../formats/reading/remarks';
import { EncodingError, strictDecoder } from '../formats/reading/text';
import { InputError } from '../run/errors';
import { nameOf, openFile } from './files';
import { underHeading } from './help';
import { note } from './terminal';

// How the commands read a user's file: the flags, and what they say of it.

export interface InputFlags {
  encoding?: string;
  skipBad?: boolean;
  problemField?: string;
  answerField?: string;
  choicesField?: string;
  solutionField?: string;
  stepField?: string;
  labelsField?: string;
}

const ADVICE: Partial<Record<string, string>> = {
  [new EncodingError().name]:
    'For what Excel saves as plain CSV in western countries, add --encoding windows-1252.',
  UnknownProblemFieldsError: 'Name the fields with --problem-field and --answer-field.',
  UnknownSolutionFieldsError:
    'Name the fields with --problem-field and --solution-field, or with --step-field if a table has a row for each step.',
};
const MOST_LINES_SHOWN = 30;

export function withEncodingFlag(command: Command): Command {
  return underHeading(command, 'input', () =>
    command.option(
      '--encoding <name>',
      'the encoding of a file that is not UTF-8, such as windows-1252',
      parseEncoding,
    ),
  );
}

export function withSkipFlag(command: Command): Command {
  return underHeading(command, 'input', () =>
    command.option('--skip-bad', 'go on past bad records, and count them'),
  );
}

export function withProblemFlags(command: Command): Command {
  return underHeading(command, 'input', () =>
    withSkipFlag(
      withFieldFlags(command).option('--choices-field <name>', 'the field that lists the choices'),
    ),
  );
}

export function withSolutionFlags(command: Command): Command {
  return underHeading(command, 'input', () =>
    withFieldFlags(command)
      .option('--solution-field <name>', 'the field that holds a solution, as a text or a list of steps')
      .option(
        '--step-field <name>',
        "the column that holds a step's text, in a table with a row for each step",
      )
      .option('--labels-field <name>', "the field that holds the steps' labels"),
  );
}

export function fieldsFrom(flags: InputFlags): FieldNames {
  return {
    problem: flags.problemField?.split(',').map((name) => name.trim()),
    answer: flags.answerField,
    choices: flags.choicesField,
    solution: flags.solutionField,
    step: flags.stepField,
    labels: flags.labelsField,
  };
}

/** Stops at a bad record, unless the flags say to go on. */
export function onFaultFor({ skipBad }: InputFlags, count: OnFault): OnFault {
  return (fault) => {
    if (!skipBad)
      throw Object.assign(new InputError(`${fault.message} --skip-bad reads the good records.`), {
        cause: fault,
      });
    count(fault);
  };
}

/** Gives a reader the options that the flags set, and prints what it skipped or warned of. */
export async function readAsFlagged<Result>(
  flags: InputFlags,
  read: (options: ProblemOptions & SolutionOptions) => Promise<Result>,
): Promise<Result> {
  const remarks = new Remarks();
  const { onFault, onWarning } = remarks;
  const result = await read({ fields: fieldsFrom(flags), onFault: onFaultFor(flags, onFault), onWarning });
  for (const remark of remarks.all) note(`warning: ${remark}`);
  return result;
}

/** The problems of a file, with their worked solutions. */
export async function readWorkedProblems(path: string, flags: InputFlags): Promise<ProblemFile['problems']> {
  const file = await readAsFlagged(flags, async (options) =>
    readProblemFile(await openFile(path, flags.encoding), nameOf(path), { ...options, keepSolutions: true }),
  );
  noteWarnings(file);
  return file.problems;
}

/** So that a file that was misread shows before hours are spent on it. */
export function noteProblems(file: ProblemFile<{ text: string; gold?: string }>): void {
  const [{ text, gold }] = file.problems.map(({ value }) => value);
  const lines = text.split('\n');
  note(describeFields(file));
  note('The first problem, as the model gets it:');
  for (const line of lines.slice(0, MOST_LINES_SHOWN)) note(`  | ${line}`);
  if (lines.length > MOST_LINES_SHOWN) note('  | …');
  if (gold !== undefined) note(`Its answer: ${gold}`);
  noteWarnings(file);
}

function noteWarnings({ warnings }: Pick<ProblemFile, 'warnings'>): void {
  for (const warning of warnings) note(`warning: ${warning}`);
}

/** The flag that would get past an error of a reader, which does not know of flags. */
export function adviceOn(error: unknown): string {
  const fault = error instanceof Error && error.cause instanceof EncodingError ? error.cause : error;
  const advice = fault instanceof Error && ADVICE[fault.name];
  return advice ? ` ${advice}` : '';
}

function withFieldFlags(command: Command): Command {
  return withEncodingFlag(command)
    .option(
      '--problem-field <names>',
      'the fields that make the problem, as in body,question (default: found by their usual names)',
    )
    .option(
      '--answer-field <name>',
      'the field that holds the right answer; dots reach inside, as in meta.answer',
    );
}

function parseEncoding(name: string): string {
  try {
    return strictDecoder(name).encoding;
  } catch {
    throw new InvalidArgumentError('Give a name such as windows-1252, macintosh, shift_jis or gbk.');
  }
}
