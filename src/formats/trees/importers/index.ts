import { csv } from './csv';
import type { Fields, Importer } from './importer';
import { mathShepherd } from './math-shepherd';
import { openrFlat } from './openr-flat';
import { openrRecords } from './openr-records';
import { openrTree } from './openr-tree';
import { prm800k } from './prm800k';
import { prm800kRows } from './prm800k-rows';
import { processBench } from './processbench';
import { runFile } from './run-file';
import { searchAndLearn } from './search-and-learn';
import { solutions } from './solutions';
import { treeLog } from './tree-log';
import { trl } from './trl';

/** The first that recognises a record reads its file. */
const IMPORTERS: readonly Importer[] = [
  runFile,
  processBench,
  solutions,
  prm800k,
  prm800kRows,
  trl,
  searchAndLearn,
  mathShepherd,
  openrTree,
  openrFlat,
  openrRecords,
  treeLog,
  csv,
];

export function importerFor(record: unknown): Importer | undefined {
  return IMPORTERS.find((importer) => importer.recognises(Object(record) as Fields));
}
