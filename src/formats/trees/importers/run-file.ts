import { checkRunFile } from '../../../run/run-file';
import { outlineOfRuns } from '../outline-run';
import type { Importer } from './importer';

export const runFile: Importer = {
  id: 'stepscope-run',
  name: 'Stepscope run file',
  recognises: ({ format }) => typeof format === 'string' && format.startsWith('stepscope-'),
  read: (record, where) => outlineOfRuns(checkRunFile(record, where)),
};
