import Papa from 'papaparse';
import { InputError } from '../run/errors';
import type { Located } from './records';

const DELIMITERS = [',', ';', '\t'];
/** A title and notes may stand above the header. */
const MAX_ROWS_ABOVE_HEADER = 20;
/**
 * What a spreadsheet would run as a formula. A plain negative number is not one.
 * Such text with apostrophes before it gets one more too, so that reading can always take one off.
 */
const FORMULA = /^(?!-\d+(?:\.\d+)?$)'*(?:\s*[=+\-@]|[\t\r])/;

type Cell = string | number | boolean | null | undefined;
export type CsvRecord = Located<Record<string, string>> & { fault?: InputError };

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
  { keepsBadRows = false } = {},
): { records: CsvRecord[]; delimiter: string } | undefined {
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
    const fault = records.find((record) => record.fault)?.fault;
    if (fault && !keepsBadRows) throw fault;
    return { records, delimiter };
  }
  return undefined;
}

export function toCsv(rows: readonly Record<string, Cell>[]): string {
  const columns = Object.keys(rows.at(0) ?? {});
  return toCsvLines([columns, ...rows.map((row) => columns.map((column) => row[column]))]);
}

export function toCsvLines(rows: Cell[][]): string {
  return `${Papa.unparse(rows, { escapeFormulae: FORMULA, newline: '\r\n' })}\r\n`;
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

function recordOf(row: CsvRow, columns: readonly string[], where: string): CsvRecord {
  const value = Object.fromEntries(
    columns.map((column, index) => [column, unescaped(row.cells[index] ?? '')]),
  );
  const fault = faultIn(row, columns.length, where);
  return { value, where, ...(fault && { fault: new InputError(fault) }) };
}

function faultIn({ cells, isDamaged }: CsvRow, columns: number, where: string): string | undefined {
  if (isDamaged)
    return `${where}: a quoted cell is not closed, and takes in the rows after it. Write a quote inside one as two.`;
  if (cells.slice(columns).every((cell) => cell.trim() === '')) return undefined;
  return `${where} has ${cells.length} cells, and the header has ${columns}. Put quotes round a cell that holds the separator.`;
}

function unescaped(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell.slice(1)) ? cell.slice(1) : cell;
}
