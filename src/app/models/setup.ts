import { type Begun, resumedModels, weightsOf } from '../../jobs/resume';
import { checkpointKind } from '../../models/backbone/kind';
import {
  backboneOf,
  type CatalogueModel,
  defaultHead,
  defaultModel,
  defaultOrm,
  downloadFor,
  findModel,
  generatorBeside,
  isCodeHead,
  readOwnHeadId,
  SMALLEST_MODEL,
} from '../../models/catalogue';
import { headKind } from '../../models/heads/kind';
import { readServedJudgeId } from '../../run/served';
import { SERVED_JUDGE } from '../../models/http/judges/kind';
import type { ModelKind } from '../../models/kind';
import { GENERATOR_KINDS, JUDGE_KINDS, kindOffering } from '../../models/kinds';
import { splitPrmId } from '../../models/published/ids';
import { publishedKind } from '../../models/published/kind';
import type { ModelSpec, ModelSpecs } from '../../models/spec';
import { cacheKeyOf, isHubId } from '../../models/weights/hub-ids';
import { currentGenerator, isPasted, type ModelRole, type Run } from '../../run/run';
import type { SettingValues } from '../../run/setting';
import { DEFAULT_TASK, writesPrograms } from '../../tasks';
import type { Writing } from '../../tasks/writing';
import type { Hardware } from './hardware';

export const DEVICES = ['webgpu', 'wasm', 'native'] as const;
/** Where ONNX Runtime runs: the PRM, and a generator that is neither WebLLM nor a server. */
export type Device = (typeof DEVICES)[number];

export const AUTOMATIC = 'auto';

/** By the kind of model, so that a generator's key never reaches a judge's server. */
export type Keys = Partial<Record<string, string>>;

/** The key under which the Hub's token is kept. */
export const HUB_KEY = 'hub';

/** A GGUF file that the user has chosen, and whose header has been read. */
export interface Gguf {
  id: string;
  bytes: number;
  /** The listed model whose weights it has. */
  copyOf?: string;
  /** Unless it is on the Hub. */
  file?: File;
}

/** What goes with the chosen models, whichever they are. */
interface ModelOptions {
  contextTokens?: number;
  /** By the kind of model. */
  settings?: Partial<Record<string, SettingValues>>;
  writing?: Writing;
  keys?: Keys;
  /** In a setup, only if it is the generator. */
  gguf?: Gguf;
}

/** What the user has asked for. Each of the first four may be AUTOMATIC. */
export interface Choice extends ModelOptions {
  model: string;
  prm: string;
  orm: string;
  device: Device | typeof AUTOMATIC;
  /** A published PRM's files, with the id that runs know it by. */
  folder?: { id: string; files: File[] };
  /** The cache keys of the listed models' weights that the browser has stored whole. */
  kept?: readonly string[];
  /** For a listed model that has a 4-bit file. */
  weights?: 'full' | 'compact';
  /** Without a choice of weights, the full ones are used: they are stored already. */
  hasFullWeights?: boolean;
}

/** What a worker loads. */
export interface Setup extends ModelOptions {
  task: string;
  /** One that a kind offers. Scoring needs none. */
  generator?: string;
  prm: string;
  /** A user's own, in place of the one that comes with the PRM's model. */
  orm?: string;
  device: Device;
  hasFloat16: boolean;
  files?: File[];
  /** The generator is a listed model that the browser has yet to download, or to finish. */
  lacksGenerator?: boolean;
  /** A listed model that has a 4-bit file is read from that. */
  isCompact?: boolean;
}

/** A PRM and WebLLM's model take about 4 GB of the GPU's memory, which is often the computer's own. */
const GIGABYTES_FOR_TWO_MODELS = 8;
const GIGABYTES_FOR_DEFAULT_MODEL = 4;

export function chooseSetup(choice: Choice, hardware: Hardware, task = DEFAULT_TASK.id): Setup {
  const prm = choosePrm(choice, hardware, task);
  const writer = generatorBeside(backboneOf(prm) ?? firstModel(hardware, task), task);
  const gguf = choice.model === choice.gguf?.id ? choice.gguf : undefined;
  const orm =
    defaultOrm(backboneOf(prm), task) &&
    readOwnHeadId(choice.orm) &&
    backboneOf(choice.orm) === backboneOf(prm)
      ? choice.orm
      : undefined;
  // The native engine has only the listed models and the shipped heads.
  const hasNativeEngine =
    hardware.hasNativeEngine && !gguf && !orm && !readOwnHeadId(prm) && prm !== SERVED_JUDGE;
  const device = chooseDevice(choice.device, { ...hardware, hasNativeEngine });
  const suitsWebLlm =
    device === 'webgpu' &&
    hardware.gpu?.isSoftware === false &&
    !hardware.isHandheld &&
    (hardware.memoryGigabytes ?? 0) >= GIGABYTES_FOR_TWO_MODELS;
  const candidates = [choice.model, ...(suitsWebLlm && writer.webLlm ? [writer.webLlm] : [])];
  const generator = gguf?.id ?? candidates.find((id) => hasGenerator(id, hardware)) ?? writer.id;
  const listed = findModel(generator);
  const isCompact =
    compactModelOf({ generator, prm, gguf }) !== undefined && device !== 'native' && takesCompact(choice);
  return {
    task,
    generator,
    prm,
    orm,
    device,
    hasFloat16: hardware.gpu?.hasFloat16 ?? false,
    contextTokens: choice.contextTokens,
    settings: choice.settings,
    writing: writesPrograms(task)
      ? undefined
      : { ...choice.writing, prompt: choice.writing?.prompt?.trim() || undefined },
    keys: choice.keys,
    gguf,
    isCompact,
    lacksGenerator: listed && !choice.kept?.includes(cacheKeyOf(downloadFor(listed, isCompact))),
    files: splitPrmId(prm).location === choice.folder?.id ? choice.folder.files : undefined,
  };
}

/**
 * A run's scores must all come from one PRM, so without that there is no setup. It keeps its generator
 * where that can run here, and otherwise takes the chosen one.
 */
export function setupForRun(run: Run, choice: Choice, hardware: Hardware): Setup | undefined {
  // An imported or pasted solution has none until it is first scored.
  const isUnscored = run.source !== undefined || isPasted(run);
  const { prm: recorded = isUnscored ? choosePrm(choice, hardware, run.problem.task) : undefined } =
    run.models;
  const prm = recorded && offerFor(recorded);
  if (prm === undefined || choosePrm({ ...choice, prm }, hardware, run.problem.task) !== prm)
    return undefined;
  const own = currentGenerator(run);
  // A head gives other scores on quantised weights.
  const needsFullWeights = run.models.prm !== undefined && !run.models.identities?.prm?.quantisation;
  return chooseSetup(
    {
      ...withWeightsOf(run.models, choice),
      prm,
      orm: run.models.orm ?? choice.orm,
      model: hasGenerator(own, hardware) || own === choice.gguf?.id ? own : choice.model,
      gguf: choice.gguf && needsFullWeights ? { ...choice.gguf, copyOf: undefined } : choice.gguf,
    },
    hardware,
    run.problem.task,
  );
}

/** Of the models that a job began with, those that can run here. */
export function setupForJob(begun: Begun, choice: Choice, hardware: Hardware): Setup {
  const canRun = (role: ModelRole, id: string): boolean =>
    role !== 'generator' || hasGenerator(id, hardware) || id === choice.gguf?.id;
  const {
    generator: model = choice.model,
    prm = choice.prm,
    orm = choice.orm,
  } = resumedModels({}, begun, canRun);
  return chooseSetup({ ...withWeightsOf(begun, choice), model, prm: offerFor(prm), orm }, hardware);
}

/** Work goes on with the weights that it began with, and the native engine has only the full ones. */
function withWeightsOf(begun: Begun, choice: Choice): Choice {
  const weights = weightsOf(begun);
  const device = weights === 'compact' && choice.device === 'native' ? AUTOMATIC : choice.device;
  return { ...choice, weights: weights ?? choice.weights, device };
}

export function takesCompact({ weights, hasFullWeights }: Choice): boolean {
  return weights ? weights === 'compact' : !hasFullWeights;
}

/** The listed model among these that has a 4-bit file, if one has. */
export function compactModelOf(setup: Pick<Setup, 'generator' | 'prm' | 'gguf'>): CatalogueModel | undefined {
  const backbone = sharesBackbone(setup) ? undefined : backboneOf(setup.prm);
  return [findModel(setup.generator ?? ''), backbone].find((model) => model?.compact);
}

/** A run knows a served judge by its model's name, and the page has one server for judges at a time. */
export function offerFor(judge: string): string {
  return readServedJudgeId(judge) ? SERVED_JUDGE : judge;
}

export function specsOf(setup: Setup): ModelSpecs {
  const { task, generator, prm, orm, contextTokens, settings, writing } = setup;
  const specFor = ({ id: kind }: ModelKind<unknown>, id: string): ModelSpec => ({
    kind,
    id,
    settings: settings?.[kind],
  });
  const backbone = backboneOf(prm);
  const headSpec = (id: string | undefined): ModelSpec | undefined =>
    id === undefined
      ? undefined
      : { kind: headKind.id, id, backbone: sharesBackbone(setup) ? generator : backbone?.id };
  const writer = setup.gguf ? checkpointKind : kindOffering(GENERATOR_KINDS, generator);
  return {
    task,
    contextTokens,
    writing,
    generator: writer && generator !== undefined ? specFor(writer, generator) : undefined,
    prm: backbone ? headSpec(prm) : specFor(kindOffering(JUDGE_KINDS, prm) ?? publishedKind, prm),
    orm: headSpec(orm ?? defaultOrm(backbone, task)),
  };
}

/**
 * Leaves out a generator that would be a second model, or a longer download than the layers that the head reads. The
 * PRM's own backbone is otherwise kept, to be loaded only once.
 */
export function forScoring(setup: Setup): Setup {
  return sharesBackbone(setup) && !setup.lacksGenerator
    ? setup
    : { ...setup, generator: undefined, gguf: undefined };
}

export function sharesBackbone({ generator, prm, gguf }: Pick<Setup, 'generator' | 'prm' | 'gguf'>): boolean {
  return generator !== undefined && backboneOf(prm)?.id === (gguf?.copyOf ?? generator);
}

export function canServe(loaded: Setup | undefined, wanted: Setup | undefined): boolean {
  if (!loaded || !wanted) return false;
  const needed = (setup: Setup): string => {
    const { generator, writing, ...others } = specsOf(setup);
    const specs = { ...others, ...(wanted.generator && { generator, writing }) };
    const keys = [specs.generator, specs.prm].map((spec) => spec && setup.keys?.[spec.kind]);
    return JSON.stringify([specs, setup.device, keys]);
  };
  const hasFile = !wanted.gguf || loaded.gguf?.file === wanted.gguf.file;
  const hasWeights = !compactModelOf(wanted) || Boolean(loaded.isCompact) === Boolean(wanted.isCompact);
  return hasFile && hasWeights && loaded.files === wanted.files && needed(loaded) === needed(wanted);
}

export function usesGpu({ generator = '', device }: Setup): boolean {
  return device === 'webgpu' || Boolean(kindOffering(GENERATOR_KINDS, generator)?.needsWebLlm);
}

export function hasDevice(device: Device, { gpu, hasNativeEngine }: Hardware): boolean {
  return { webgpu: gpu !== undefined, wasm: true, native: hasNativeEngine }[device];
}

export function hasGenerator(id: string, { gpu }: Hardware): boolean {
  const kind = kindOffering(GENERATOR_KINDS, id);
  return kind?.needsWebLlm ? gpu !== undefined && !gpu.webLlmObstacle : kind !== undefined;
}

/** The PRMs that run here are for maths, so code takes the head for it on the same model. */
function choosePrm(choice: Choice, hardware: Hardware, task: string): string {
  if (choice.prm === SERVED_JUDGE) return choice.prm;
  if (!writesPrograms(task) && hasPrm(choice.prm, choice) && !isCodeHead(choice.prm)) return choice.prm;
  const generator = findModel((choice.model === choice.gguf?.id && choice.gguf.copyOf) || choice.model);
  return defaultHead(backboneOf(choice.prm) ?? generator ?? firstModel(hardware, task), task);
}

/** What a visitor gets who has chosen nothing. */
function firstModel({ isHandheld, memoryGigabytes = Infinity }: Hardware, task: string): CatalogueModel {
  return isHandheld || memoryGigabytes < GIGABYTES_FOR_DEFAULT_MODEL ? SMALLEST_MODEL : defaultModel(task);
}

function hasPrm(id: string, { folder }: Choice): boolean {
  const { location } = splitPrmId(id);
  return (
    (backboneOf(id) ?? kindOffering(JUDGE_KINDS, id)) !== undefined ||
    location === folder?.id ||
    isHubId(location)
  );
}

function chooseDevice(wanted: Choice['device'], hardware: Hardware): Device {
  if (wanted !== AUTOMATIC && hasDevice(wanted, hardware)) return wanted;
  return hardware.gpu?.isSoftware === false ? 'webgpu' : 'wasm';
}

export const DEVICE_NAMES: Record<Device, string> = { webgpu: 'GPU', wasm: 'CPU', native: 'native CPU' };

export function generatorPlace({ generator, device }: Setup): string {
  const kind = kindOffering(GENERATOR_KINDS, generator) ?? checkpointKind;
  return kind === checkpointKind ? DEVICE_NAMES[device] : kind.needsWebLlm ? DEVICE_NAMES.webgpu : kind.id;
}
