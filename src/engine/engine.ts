import type { Task } from '../tasks/task';
import { CONTEXT_TOKENS, Framing } from './framing';
import { BackboneGenerator } from './generator';
import { checkHeadFits, type Head } from './head-card';
import { HeadScorer } from './head-scorer';
import { loadBackbone, type LoadProgress, type OpenedModel, type Platform } from './load-model';
import { InputError, messageOf } from '../run/errors';
import type { Models } from '../search/models';

export interface Engine extends Models {
  release(): Promise<void>;
}

export interface EngineRequest {
  model: OpenedModel;
  task: Task;
  head?: Head;
  /** Without this, only the layers that the head reads are loaded. */
  generates: boolean;
  onProgress?: (progress: LoadProgress) => void;
}

export function framingOf({ tokenizer, architecture }: OpenedModel, task: Task): Framing {
  return new Framing(tokenizer, task, Math.min(CONTEXT_TOKENS, architecture.maxPositions));
}

/** One backbone as both generator and PRM, so the head reads states that decoding has already made. */
export async function loadEngine(platform: Platform, request: EngineRequest): Promise<Engine> {
  const { model, task, head, generates, onProgress } = request;
  if (head) checkHeadFits(head, model, task);
  const session =
    head &&
    (await platform.runtime.createSession(head.onnx).catch((error: unknown) => {
      throw new InputError(
        `head.onnx of "${head.id}" cannot be read (${messageOf(error)}). Train or fetch it again.`,
      );
    }));
  const backbone = await loadBackbone(
    model,
    platform,
    { stateLayer: head?.card.layer, generates },
    onProgress,
  );
  const framing = framingOf(model, task);
  return {
    task,
    generator: new BackboneGenerator(backbone, framing),
    scorer: head && session && new HeadScorer(backbone, framing, head.card, session),
    async release() {
      await session?.release();
      await backbone.release();
    },
  };
}
