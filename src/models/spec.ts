import type { ModelRole } from '../run/run';
import type { Setting, SettingValues } from '../run/setting';
import type { Writing } from '../tasks/writing';

/** Plain data that names a generator or a judge. Keys and file handles are the host's, and stay out of it. */
export interface ModelSpec {
  /** The id of its entry in kinds.ts. */
  kind: string;
  id: string;
  /** The values of the settings that its kind declares. */
  settings?: SettingValues;
  /** For a head: a copy of its backbone to read, if that has the right weights. */
  backbone?: string;
}

/** The models of one piece of work. Each may be left out, and any go together. */
export interface ModelSpecs extends Partial<Record<ModelRole, ModelSpec>> {
  task: string;
  contextTokens?: number;
  /** The generator's prompt and step rule. */
  writing?: Writing;
  /** The address of a native engine, which then runs what ONNX Runtime would run here. */
  nativeEngine?: string;
}

export const CONTEXT_RANGE = { type: 'integer', min: 256, max: 32_768 } as const;

export const CONTEXT_SETTING = {
  name: 'contextTokens',
  label: 'Context',
  flag: '--context-tokens <n>',
  meaning:
    'The most tokens of prompt, problem and steps that a model reads here. A larger context needs more memory.',
  field: CONTEXT_RANGE,
  default: 2048,
} satisfies Setting;
