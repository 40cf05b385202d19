import { type Command, Option } from 'commander';
import { DEFAULT_MODEL, defaultModel } from '../models/catalogue';
import { GENERATOR_KINDS, JUDGE_KINDS } from '../models/kinds';
import { CONTEXT_SETTING } from '../models/spec';
import { DEFAULT_SETTINGS, type SearchSettings } from '../run/run';
import type { Method, SettingName } from '../search/method';
import { SEARCH_SETTINGS, sharedSetting, withSetting } from '../search/settings';
import { DEFAULT_TASK, taskById, TASKS } from '../tasks';
import { STEPS_SETTING } from '../tasks/writing';
import { repeatable } from './assignments';
import { underHeading } from './help';
import type { ModelFlags, Needs } from './models/specs';
import { byTask, flagValue, withFlagsFor } from './setting-flags';

// The flags that several commands share.

export interface CommonFlags extends ModelFlags {
  json?: boolean;
  set?: string[];
}

export function withSettingFlags(command: Command, ...names: SettingName[]): Command {
  return withFlagsFor(command, names.map(sharedSetting));
}

export function withBackboneFlags(command: Command): Command {
  command
    .addOption(
      new Option('--task <task>', 'the kind of problem')
        .choices(TASKS.map(({ id }) => id))
        .default(DEFAULT_TASK.id),
    )
    .option('--json', 'print JSON');
  return underHeading(command, 'generator', () => {
    command.option(
      '--model <id>',
      `an id that "stepscope models" lists, a Hub id, a folder, a GGUF file, or a server's name for its model (default: ${byTask(({ id }) => defaultModel(id).id)})`,
    );
    withFlagsFor(command, [CONTEXT_SETTING]);
  });
}

export function withGeneratorFlags(command: Command): Command {
  return underHeading(withBackboneFlags(command), 'generator', () =>
    withFlagsFor(command, [...GENERATOR_KINDS.flatMap(({ settings = [] }) => settings), STEPS_SETTING])
      .option(
        '--prompt <file>',
        "the model's prompt, with {problem} where the problem goes. A file without {problem} is a system message",
      )
      .option(
        '--full-weights',
        `run ${DEFAULT_MODEL.name} from its full weights, and not from its 4-bit file`,
      )
      .option('--no-full-weights', 'run it from that file, even if the full weights are in the cache'),
  );
}

export function withModelFlags(command: Command): Command {
  return underHeading(withGeneratorFlags(command), 'judge', () => {
    command.option(
      '--prm <id>',
      `the PRM that scores the steps: a head that "stepscope models" lists, a folder that "train" wrote, a published PRM's Hub id or folder, or none for the exact checks alone (default: the model's shipped head)`,
    );
    withFlagsFor(command, [
      ...JUDGE_KINDS.flatMap(({ settings = [] }) => settings),
      sharedSetting('arithmeticCheck'),
    ]);
  });
}

export function withSearchFlags(command: Command): Command {
  return underHeading(withModelFlags(command), 'search', () =>
    withFlagsFor(command, SEARCH_SETTINGS)
      .option(
        '--set <setting=value>',
        'give a value to a setting that a method from a file declares',
        repeatable,
      )
      .option(
        '--orm <id>',
        "an outcome reward model, by which best-of-n then ranks (default: the one beside the model's shipped head)",
      ),
  );
}

export function settingsFrom(flags: ModelFlags, method: string): SearchSettings {
  const rankBy = flags.orm === undefined ? 'prm' : 'orm';
  return SEARCH_SETTINGS.reduce<SearchSettings>(
    (settings, setting) => withSetting(settings, setting.name, flagValue(flags, setting)),
    { ...DEFAULT_SETTINGS, ...taskById(flags.task).limits, method, rankBy },
  );
}

export function needsOf(methods: readonly Method[]): Needs {
  return {
    generator: true,
    prm: methods.some(({ needsPrm }) => needsPrm),
    orm: methods.some(({ samplesPool }) => samplesPool),
  };
}
