import { afterEach, expect, it, vi } from 'vitest';
import { temporaryFolder } from '../../../test/tiny-model';
import { DEFAULT_MODEL, SMALLEST_MODEL } from '../../models/catalogue';
import { cacheKeyOf } from '../../models/weights/hub-ids';
import { cachePrefix } from '../../models/weights/layout';
import { DiskCache } from '../models/disk-cache';
import { modelsCommand } from './models';

afterEach(() => vi.restoreAllMocks().unstubAllEnvs());

async function store(download, { headLayer }, ...more) {
  const layers = Array.from({ length: headLayer }, (_, layer) => `layer-${layer}`);
  for (const part of ['embedding', ...layers, ...more])
    await new DiskCache().put(`${cachePrefix(cacheKeyOf(download))}/${part}.safetensors`, new Uint8Array(1));
}

async function models(...flags) {
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  await modelsCommand.parseAsync(flags, { from: 'user' });
  return write.mock.lastCall[0];
}

it('says which weights are stored, and whether they can only score', async () => {
  vi.stubEnv('STEPSCOPE_CACHE', temporaryFolder());
  expect(await models()).toMatch(/olmo2-1b +936 MB +no /);
  await store(DEFAULT_MODEL, DEFAULT_MODEL);
  expect(await models()).toMatch(/olmo2-1b +3.0 GB +full for scoring /);

  await store(DEFAULT_MODEL.compact, DEFAULT_MODEL, 'output');
  await store(SMALLEST_MODEL, SMALLEST_MODEL, 'output');
  expect(await models()).toMatch(/olmo2-1b +936 MB +4-bit, full for scoring .*smollm2-135m +269 MB +yes /s);
  expect(
    JSON.parse(await models('--json')).models.map(({ downloaded, stored }) => [downloaded, stored]),
  ).toEqual([
    [true, { full: 'scoring', compact: 'whole' }],
    [false, { full: 'none' }],
    [false, { full: 'none' }],
    [true, { full: 'whole' }],
  ]);
});
