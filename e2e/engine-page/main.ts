import { wasmPlatform } from '../../src/app/models/wasm-platform';
import { findModel } from '../../src/engine/catalogue';
import { loadBackbone, openModel } from '../../src/engine/load-model';
import { HubCheckpoint } from '../../src/engine/weights/hub';
import { topTokenAgreement } from '../../test/top-tokens';

globalThis.measureAgreement = async (id, reference) => {
  const { repository, revision } = findModel(id);
  const noCache = { get: async () => undefined, put: async () => undefined };
  const model = await openModel(new HubCheckpoint(repository, revision, `${location.origin}/hub`), noCache);
  return topTokenAgreement(
    await loadBackbone(model, await wasmPlatform(noCache), { generates: true }),
    reference,
  );
};
