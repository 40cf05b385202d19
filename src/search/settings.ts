import { AGGREGATION_NAMES } from '../run/aggregate';
import {
  DEFAULT_SETTINGS,
  DEFAULT_STEP_TOKENS,
  FURTHER_DEFAULTS,
  MAX_SAMPLES,
  type SearchSettings,
} from '../run/run';
import type { Field, Setting, SettingValue } from '../run/setting';
import type { Task } from '../tasks/task';
import type { Method, SettingName } from './method';
import { findMethod, METHODS } from './methods';

const COUNT: Field = { type: 'integer', min: 1 };
const SCORE: Field = { type: 'number', min: 0, max: 1 };
const DEFAULTS: Partial<Pick<SearchSettings, SettingName>> = {
  ...DEFAULT_SETTINGS,
  ...FURTHER_DEFAULTS,
  maxStepTokens: DEFAULT_STEP_TOKENS,
};

const SHARED: Record<SettingName, Omit<Setting, 'name'>> = {
  seed: {
    label: 'Seed',
    flag: '--seed <n>',
    meaning: 'The same seed gives the same run.',
    field: { type: 'integer', min: 0 },
    isSwept: true,
  },
  temperature: {
    label: 'Temperature',
    flag: '--temperature <t>',
    meaning: 'Higher makes tries differ more.',
    field: { type: 'number', min: 0, step: 0.1 },
    isSwept: true,
  },
  samples: {
    label: 'Samples',
    flag: '--samples <n>',
    meaning: 'N: solutions that vote, or a beam’s tries at each depth.',
    field: { ...COUNT, max: MAX_SAMPLES },
    isSwept: true,
  },
  bandwidth: {
    label: 'Bandwidth',
    flag: '--bandwidth <b>',
    meaning: 'B: tries at one step.',
    field: COUNT,
    isSwept: true,
  },
  budget: {
    label: 'Budget',
    flag: '--budget <t>',
    meaning: 'Tries in all, with the PRM guiding.',
    field: COUNT,
    isSwept: true,
  },
  maxSteps: {
    label: 'Most steps',
    flag: '--max-steps <n>',
    meaning: 'A solution that has no answer after this many steps is given up.',
    field: COUNT,
  },
  maxStepTokens: {
    label: 'Step length',
    flag: '--max-step-tokens <n>',
    meaning: 'A step is cut off at this many tokens, and then gives no answer.',
    field: COUNT,
  },
  rankBy: {
    label: 'Rank by',
    flag: '--rank-by <model>',
    meaning: 'Which model ranks the finished solutions: the PRM by their steps, or the ORM as wholes.',
    field: { type: 'choice', options: { prm: 'PRM', orm: 'ORM' } },
  },
  aggregation: {
    label: 'Path score',
    flag: '--aggregation <rule>',
    meaning: 'How the scores of a path’s steps are combined into one.',
    field: { type: 'choice', options: Object.fromEntries(AGGREGATION_NAMES.map((rule) => [rule, rule])) },
    isFlagOnly: true,
  },
  neutralIsRight: {
    label: 'Neutral as right',
    flag: '--neutral <as>',
    meaning: 'How a neutral step counts in a path’s score.',
    field: { type: 'switch', words: ['right', 'wrong'] },
    isFlagOnly: true,
  },
  rejectBelow: {
    label: 'Reject below',
    flag: '--reject-below <score>',
    meaning: 'A step is negative below this.',
    otherwise: 'the PRM’s own',
    field: SCORE,
    isFlagOnly: true,
    isSwept: true,
  },
  acceptFrom: {
    label: 'Accept from',
    flag: '--accept-from <score>',
    meaning: 'A step is positive from this up.',
    otherwise: 'the PRM’s own',
    field: SCORE,
    isFlagOnly: true,
    isSwept: true,
  },
  arithmeticCheck: {
    label: 'Arithmetic check',
    flag: '--no-arithmetic-check',
    meaning: 'A false equation rejects its step.',
    field: { type: 'switch' },
    isSwept: true,
  },
};

export const READ_BY_ALL: readonly SettingName[] = [
  'seed',
  'temperature',
  'maxSteps',
  'maxStepTokens',
  'arithmeticCheck',
];

export function sharedSetting(name: SettingName): Setting {
  return { name, default: DEFAULTS[name], ...SHARED[name] };
}

/** Those that methods share, and then each one's own. */
export const SEARCH_SETTINGS: readonly Setting[] = [
  ...(Object.keys(SHARED) as SettingName[]).map(sharedSetting),
  ...METHODS.flatMap(({ settings = [] }) => settings),
];

export function isShared(name: string): name is SettingName {
  return Object.hasOwn(SHARED, name);
}

export function declaresSetting({ reads, settings = [] }: Method, name: string): boolean {
  return isShared(name)
    ? READ_BY_ALL.includes(name) || reads.includes(name)
    : settings.some((setting) => setting.name === name);
}

/** Of a method that this version does not have, any may matter. */
export function readsSetting(id: string, name: string): boolean {
  const method = findMethod(id);
  return !method || declaresSetting(method, name);
}

/** Whether a run with these settings may depend on the one of this name. */
export function dependsOn({ method, custom }: SearchSettings, name: string): boolean {
  return custom ? isShared(name) || Object.hasOwn(custom.labels, name) : readsSetting(method, name);
}

/** The listed settings, and then those that users' own methods have recorded. */
export function settingsAmong(all: readonly SearchSettings[]): Setting[] {
  const known = new Map(SEARCH_SETTINGS.map((setting) => [setting.name, setting]));
  for (const { custom, own } of all) {
    for (const [name, label] of Object.entries(custom?.labels ?? {})) {
      const type = typeof own?.[name];
      const field: Field =
        type === 'number' ? { type, min: -Infinity } : { type: type === 'boolean' ? 'switch' : 'text' };
      if (!known.has(name)) known.set(name, { name, label, field, isSwept: true });
    }
  }
  return [...known.values()];
}

/** What the page lets the user set for these methods on this task. */
export function settingsInForm(methods: readonly string[], task: Task): Setting[] {
  const idle = [!task.checkName && 'arithmeticCheck', task.programOf && 'rankBy'];
  return SEARCH_SETTINGS.filter(
    ({ name, isFlagOnly }) =>
      !isFlagOnly && !idle.includes(name) && methods.some((id) => readsSetting(id, name)),
  );
}

export function settingValue(
  settings: SearchSettings,
  { name, default: usual }: Setting,
): SettingValue | undefined {
  return (isShared(name) ? settings[name] : settings.own?.[name]) ?? usual;
}

export function withSetting(
  settings: SearchSettings,
  name: string,
  value: SettingValue | undefined,
): SearchSettings {
  if (value === undefined) return settings;
  return isShared(name)
    ? { ...settings, [name]: value }
    : { ...settings, own: { ...settings.own, [name]: value } };
}

/** The settings that both methods read, and in which they differ. */
export function differences(a: SearchSettings, b: SearchSettings): Setting[] {
  return (a.custom ? settingsAmong([a]) : SEARCH_SETTINGS).filter(
    (setting) =>
      settingValue(a, setting) !== settingValue(b, setting) &&
      [a, b].every((settings) => dependsOn(settings, setting.name)),
  );
}

/** As in "bandwidth 3". */
export function describeSetting(settings: SearchSettings, setting: Setting): string {
  const { label, field } = setting;
  const value = settingValue(settings, setting) ?? 'its default';
  const shown = field.type === 'switch' ? (value ? 'on' : 'off') : String(value);
  return `${label.toLowerCase()} ${field.type === 'choice' ? field.options[shown] : shown}`;
}
