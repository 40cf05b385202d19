import { Command } from 'commander';
import { CATALOGUE, DEFAULT_MODEL, downloadFor } from '../../models/catalogue';
import type { Extent } from '../../models/weights/layout';
import { formatBytes } from '../../run/words';
import { cachedExtent, wouldUseCompact } from '../models/compact';
import { cacheFolder } from '../models/disk-cache';
import { readHead } from '../models/heads';
import { runtimeInUse, RUNTIMES } from '../models/node-platform';
import { formatTable, print, printJson } from '../terminal';

/** How much of each of a model's downloads the cache holds, ready to run. */
interface Stored {
  full: StoredExtent;
  /** Of its 4-bit file, if it has one. */
  compact?: StoredExtent;
}

const STORED_EXTENTS = { whole: 'whole', prm: 'scoring', part: 'none' } as const;
type StoredExtent = (typeof STORED_EXTENTS)[Extent];

export const modelsCommand = new Command('models')
  .description('list the models and their PRM heads, and say which are downloaded')
  .option('--json', 'print JSON')
  .action(listModels);

async function listModels(flags: { json?: boolean }): Promise<void> {
  const listed = await Promise.all(
    CATALOGUE.map(async (model) => {
      const isCompact = await wouldUseCompact(model);
      const download = downloadFor(model, isCompact);
      const stored: Stored = {
        full: STORED_EXTENTS[await cachedExtent(model, model)],
        compact: model.compact && STORED_EXTENTS[await cachedExtent(model.compact, model)],
      };
      return {
        ...model,
        downloadBytes: download.downloadBytes,
        prmBytes: download.prmBytes,
        default: model === DEFAULT_MODEL,
        downloaded: (isCompact ? stored.compact : stored.full) === 'whole',
        stored,
        card: (await readHead(model.head)).card,
      };
    }),
  );
  const runtime = await runtimeInUse();
  if (flags.json) return printJson({ models: listed, cache: cacheFolder(), runtime });
  const rows = listed.map(({ id, downloadBytes, stored, head, codeHead, note }) => [
    id,
    formatBytes(downloadBytes),
    describeStored(stored),
    head,
    codeHead ?? '',
    note,
  ]);
  print(
    `${formatTable([['Model', 'Size', 'Downloaded', 'PRM', 'PRM for code', ''], ...rows])}\n\nDownloads are kept in ${cacheFolder()}.\nModels run on ${RUNTIMES[runtime]}`,
  );
}

function describeStored({ full, compact }: Stored): string {
  if (!compact) return { whole: 'yes', scoring: 'for scoring', none: 'no' }[full];
  const named = (name: string, extent: StoredExtent): string[] =>
    ({ whole: [name], scoring: [`${name} for scoring`], none: [] })[extent];
  return [...named('4-bit', compact), ...named('full', full)].join(', ') || 'no';
}
