import Papa from 'papaparse';
import { InputError } from '../run/errors';
import type { Located } from './records';

const DELIMITERS = [',', ';', '\t'];
/** A title and notes may stand above the header. */
const MAX_ROWS_ABOVE_HEADER = 20;
/** What a spreadsheet would run as a formula. A plain negative number is not one. */
const FORMULA = /^(?!-\d+(?:\.\d+)?$)(?:\s*[=+\-@]|[\t\r])/;

interface CsvRow {
  cells: string[];
  line: number;
  isDamaged: boolean;
}

/** The rows under the first one that `isHeader` accepts, by lower-case column name. Undefined if it accepts none. */
export function readCsv(
  content: string,
  name: string,
  isHeader: (columns: string[]) => boolean,
): { records: Located<Record<string, string>>[]; delimiter: string } | undefined {
  const text = content.replace(/\r\n?/g, '\n');
  for (const delimiter of DELIMITERS) {
    const columnsOf = ({ cells }: CsvRow): string[] => cells.map((cell) => cell.trim().toLowerCase());
    const at = rowsOf(text, delimiter, MAX_ROWS_ABOVE_HEADER).findIndex((row) => isHeader(columnsOf(row)));
    if (at < 0) continue;
    const [header, ...rows] = rowsOf(text, delimiter).slice(at);
    const columns = columnsOf(header);
    const records = rows
      .filter(
        (row) => row.cells.some((cell) => cell.trim() !== '') && String(columnsOf(row)) !== String(columns),
      )
      .map((row) => recordOf(row, columns, `${name}, line ${row.line}`));
    return { records, delimiter };
  }
  return undefined;
}

export function toCsv(rows: readonly Record<string, string | number | boolean | null | undefined>[]): string {
  return `${Papa.unparse([...rows], { escapeFormulae: FORMULA, newline: '\r\n' })}\r\n`;
}

function rowsOf(text: string, delimiter: string, limit = 0): CsvRow[] {
  const rows: CsvRow[] = [];
  let [line, start] = [1, 0];
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    preview: limit,
    step({ data, errors, meta }) {
      rows.push({ cells: data, line, isDamaged: errors.length > 0 });
      line += text.slice(start, meta.cursor).split('\n').length - 1;
      start = meta.cursor;
    },
  });
  return rows;
}

function recordOf(
  { cells, isDamaged }: CsvRow,
  columns: readonly string[],
  where: string,
): Located<Record<string, string>> {
  if (isDamaged)
    throw new InputError(`${where}: a quoted cell is not closed. Write a quote inside one as two.`);
  if (cells.slice(columns.length).some((cell) => cell.trim() !== '')) {
    throw new InputError(
      `${where} has ${cells.length} cells, and the header has ${columns.length}. Put quotes round a cell that holds the separator.`,
    );
  }
  return { value: Object.fromEntries(columns.map((column, index) => [column, cells[index] ?? ''])), where };
}
