import { type Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULT_MODEL } from '../engine/catalogue';
import { ENDPOINT_DEFAULTS } from '../engine/endpoint/settings';
import { CHAT_FORMAT_IDS, type ChatFormatId } from '../engine/text/chat-format';
import { DEFAULT_SETTINGS, type SearchSettings } from '../run/run';
import { TASKS } from '../tasks';

export interface BackboneFlags {
  model?: string;
  task: string;
  json?: boolean;
}

export interface EndpointFlags {
  endpoint?: string;
  chatFormat?: ChatFormatId;
  concurrency?: number;
  timeout?: number;
}

export interface ModelFlags extends BackboneFlags, EndpointFlags {
  prm?: string;
  arithmeticCheck: boolean;
}

export type SearchFlags = ModelFlags & Omit<SearchSettings, 'method'>;

export function wholeNumber(least: number, most: number = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    const range = most === Number.MAX_SAFE_INTEGER ? `, ${least} or more` : ` from ${least} to ${most}`;
    throw new InvalidArgumentError(`Give a whole number${range}.`);
  };
}

function temperature(text: string): number {
  if (/^\d*\.?\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a number, 0 or more.');
}

export function withBackboneFlags(command: Command): Command {
  return command
    .option('--model <id>', `a catalogue id, a Hub id or a folder (default: ${DEFAULT_MODEL.id})`)
    .addOption(
      new Option('--task <task>', 'the kind of problem').choices(Object.keys(TASKS)).default('maths'),
    )
    .option('--json', 'print JSON');
}

export function withModelFlags(command: Command): Command {
  return withBackboneFlags(command)
    .option('--prm <id>', "a head, or a published PRM's Hub id or folder (default: the model's shipped head)")
    .option('--endpoint <url>', 'an OpenAI-compatible server writes the steps, and --model names its model')
    .option('--no-arithmetic-check', 'judge steps by the PRM alone');
}

export function withSearchFlags(command: Command): Command {
  const defaults = DEFAULT_SETTINGS;
  return withModelFlags(command)
    .option('--seed <n>', 'the same seed gives the same run', wholeNumber(0), defaults.seed)
    .option('--temperature <t>', '0 always takes the likeliest token', temperature, defaults.temperature)
    .option('--bandwidth <b>', 'how many times a node is sampled', wholeNumber(1), defaults.bandwidth)
    .option('--budget <t>', 'how many steps are sampled with guidance', wholeNumber(1), defaults.budget)
    .option('--max-steps <n>', 'the most steps in a solution', wholeNumber(1), defaults.maxSteps)
    .addOption(
      new Option('--chat-format <format>', "with --endpoint (default: by the model's name)").choices(
        CHAT_FORMAT_IDS,
      ),
    )
    .option(
      '--concurrency <n>',
      'with --endpoint, the most requests at once',
      wholeNumber(1),
      ENDPOINT_DEFAULTS.concurrency,
    )
    .option(
      '--timeout <seconds>',
      'how long the endpoint may stay silent',
      wholeNumber(1, 86_400),
      ENDPOINT_DEFAULTS.timeoutSeconds,
    );
}

export function settingsFrom(flags: SearchFlags, method: string): SearchSettings {
  const { seed, temperature, bandwidth, budget, maxSteps, arithmeticCheck } = flags;
  return { method, seed, temperature, bandwidth, budget, maxSteps, arithmeticCheck };
}
