import type { InputError } from '../../run/errors';
import type { ValueKind } from '../../run/run';
import { plural } from '../../run/words';
import type { FileTree } from './read-trees';

/** What a file holds. `stepscope inspect --json` prints it, so keys are only ever added. */
export interface Summary {
  format: string;
  formatName: string;
  problems: number;
  /** Distinct steps. */
  nodes: number;
  records: number;
  /** What its steps are marked with. */
  values: (ValueKind | 'label')[];
  skipped: number;
  /** Why the first few were skipped. */
  faults: string[];
  warnings: Record<string, number>;
}

const MOST_FAULTS_KEPT = 20;

export function emptySummary(): Summary {
  return {
    format: '',
    formatName: '',
    problems: 0,
    nodes: 0,
    records: 0,
    values: [],
    skipped: 0,
    faults: [],
    warnings: {},
  };
}

export function countTree(summary: Summary, { outline, importer, records }: FileTree): void {
  const { steps, valueKind, warning } = outline;
  summary.format = importer.id;
  summary.formatName = importer.name;
  summary.problems++;
  summary.nodes += outline.size;
  summary.records += records;
  const note = (kind: Summary['values'][number] | undefined, field: 'label' | 'value'): void => {
    if (kind && !summary.values.includes(kind) && steps.some((step) => step[field] !== undefined))
      summary.values.push(kind);
  };
  note('label', 'label');
  note(valueKind, 'value');
  if (warning) summary.warnings[warning] = (summary.warnings[warning] ?? 0) + 1;
}

export function countFault(summary: Summary, { message }: InputError): void {
  if (summary.skipped++ < MOST_FAULTS_KEPT) summary.faults.push(message);
}

export function describeWarnings({ warnings }: Summary): string[] {
  return Object.entries(warnings).map(([warning, count]) => `In ${plural(count, 'problem')}: ${warning}`);
}
