import { concatBytes } from '../../run/bytes';
import { LimitError, LIMITS, tooLarge } from './limits';

/** One record's bytes, not yet parsed. */
export interface RawRecord {
  bytes: Uint8Array;
  /** How many bytes came before it. */
  offset: number;
  line: number;
  /** Its number, from 1, if it is in an array. */
  item?: number;
  /** The text ended in the middle of it. */
  isCut?: boolean;
}

const [LF, CR, SPACE, QUOTE, COMMA, COLON, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN, CLOSE] =
  new TextEncoder().encode('\n\r ",:\\[]{}');
/** Files that were joined with `cat` keep each one's mark. */
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];

/**
 * Finds the records in JSON Lines, a JSON array or a run of objects, as the bytes arrive. It only counts brackets,
 * so a bad record costs no more than itself.
 */
export class RecordScanner {
  private offset = 0;
  private line = 1;
  private previous = LF;
  /** How many items the open array has had. */
  private items?: number;
  /** A record outside an array has fitted one line, so one that does not was probably cut. */
  private hasLines = false;

  private record?: Omit<RawRecord, 'bytes'>;
  private parts: Uint8Array[] = [];
  private depth = 0;
  private lastSign = 0;
  private isInString = false;
  private isEscaped = false;

  constructor(private readonly name: string) {}

  *scan(chunk: Uint8Array): Generator<RawRecord> {
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      if (this.isInString && !this.isEscaped) at = endOfPlainText(chunk, at);
      const byte = chunk[at];
      if (this.record && this.endsBefore(byte)) yield this.close(chunk.subarray(start, at));
      if (!this.record && this.opensWith(byte)) {
        start = at;
        this.record = { offset: this.offset + at, line: this.line, item: this.items };
      }
      if (this.record && this.endsWith(byte)) yield this.close(chunk.subarray(start, at + 1));
      if (byte === CR || (byte === LF && this.previous !== CR)) this.line++;
      this.previous = byte;
    }
    this.offset += chunk.length;
    if (!this.record) return;
    this.parts.push(chunk.subarray(start));
    this.checkSize(this.record, this.offset - this.record.offset);
  }

  *finish(): Generator<RawRecord> {
    const isCut = this.depth > 0 || this.items !== undefined;
    if (this.record || isCut) yield { ...this.close(new Uint8Array()), isCut };
  }

  private opensWith(byte: number): boolean {
    if (byte <= SPACE || byte === COMMA || BYTE_ORDER_MARK.includes(byte)) return false;
    const opensArray = byte === OPEN_LIST && !this.hasLines;
    if (this.items === undefined ? opensArray : byte === CLOSE_LIST) {
      this.items = byte === OPEN_LIST ? 0 : undefined;
      return false;
    }
    if (this.items !== undefined) this.items++;
    this.lastSign = 0;
    return true;
  }

  private endsBefore(byte: number): boolean {
    const isLineEnd = byte === LF || byte === CR;
    if (this.items !== undefined)
      return this.depth === 0 && !this.isInString && (isLineEnd || byte === COMMA || byte === CLOSE_LIST);
    if (isLineEnd) return this.depth === 0 || this.isInString;
    if (byte !== OPEN || (this.previous !== LF && this.previous !== CR)) return false;
    const mayFollow = this.depth > 1 ? [OPEN_LIST, COMMA, COLON] : [COLON];
    return this.hasLines || !mayFollow.includes(this.lastSign);
  }

  private endsWith(byte: number): boolean {
    if (this.isInString) {
      this.isInString = byte !== LF && (this.isEscaped || byte !== QUOTE);
      this.isEscaped = !this.isEscaped && byte === BACKSLASH;
      return false;
    }
    if (byte <= SPACE) return false;
    // Text that did not open with a bracket runs to the end of its line or item, whatever it holds.
    const countsBrackets = this.depth > 0 || this.lastSign === 0;
    this.lastSign = byte;
    this.isInString = byte === QUOTE;
    if (countsBrackets && (byte === OPEN || byte === OPEN_LIST) && ++this.depth > LIMITS.nesting)
      throw new LimitError(
        `${this.name}, line ${this.line} is nested more than ${LIMITS.nesting} deep, which is the limit.`,
      );
    if (this.depth === 0 || (byte !== CLOSE && byte !== CLOSE_LIST) || --this.depth > 0) return false;
    this.hasLines ||= this.items === undefined && this.line === this.record?.line;
    return true;
  }

  private close(last: Uint8Array): RawRecord {
    const { record = { offset: this.offset, line: this.line } } = this;
    const bytes = this.parts.length === 0 ? last : concatBytes([...this.parts, last]);
    this.checkSize(record, bytes.length);
    this.record = undefined;
    this.parts = [];
    this.depth = 0;
    this.isInString = this.isEscaped = false;
    return { ...record, bytes };
  }

  private checkSize({ line }: Pick<RawRecord, 'line'>, bytes: number): void {
    if (bytes > LIMITS.recordBytes)
      throw tooLarge(`${this.name}, line ${line} has a record of`, LIMITS.recordBytes);
  }
}

/** Most of a file is the inside of strings, where only these four bytes matter. It stops on the first, or on the chunk's last. */
function endOfPlainText(chunk: Uint8Array, from: number): number {
  let at = from;
  for (const last = chunk.length - 1; at < last; at++) {
    const byte = chunk[at];
    if (byte === QUOTE || byte === BACKSLASH || byte === LF || byte === CR) break;
  }
  return at;
}
