import pRetry from 'p-retry';
import { type Bytes, concatBytes } from '../../run/bytes';
import { InputError, messageOf } from '../../run/errors';
import { CATALOGUE, downloadsOf } from '../catalogue';
import { type ByteCache, type Checkpoint, MissingFileError, type ReadOptions } from './checkpoint';
import { GgufCheckpoint } from './gguf/checkpoint';
import { type HubAccess, HubGate } from './hub-gate';
import { cacheKeyOf, HUB_URL, readHubId } from './hub-ids';
import { cachePrefix } from './layout';

const RETRY = 'Try again: the download resumes where it broke off.';
const TRY_LATER = 'Try again later, or choose another model.';
const RETRIES = 2;

/** A failure that may pass by itself, such as a dropped connection. */
class TransientError extends Error {}

interface ByteRange {
  start: number;
  end: number;
}

interface HubOptions extends HubAccess {
  /** A branch moves, so the commit of its first file is kept here, and every later file is taken from that. */
  pins?: ByteCache;
  /** The one file that will be read, if it is GGUF. */
  file?: string;
}

const COMMIT = /^[0-9a-f]{40}$/;

/** `id` is what `readHubId` reads. */
export function hubCheckpoint(id: string, hubUrl?: string, options?: HubOptions): Checkpoint | undefined {
  const place = readHubId(id);
  if (!place) return undefined;
  const { repository, revision, file } = place;
  const files = new HubCheckpoint(repository, revision, hubUrl, { ...options, file });
  return file ? new GgufCheckpoint(files, file, file) : files;
}

export class HubCheckpoint implements Checkpoint {
  readonly cacheKey: string;
  private readonly baseUrl: string;
  private readonly pins?: ByteCache;
  private readonly gate: HubGate;
  private commit?: string;

  constructor(
    readonly name: string,
    private readonly revision: string,
    hubUrl: string = HUB_URL,
    { pins, file, ...access }: HubOptions = {},
  ) {
    this.cacheKey = cacheKeyOf({ repository: name, revision, file });
    this.baseUrl = `${hubUrl.replace(/\/$/, '')}/${name}/resolve`;
    this.pins = pins;
    this.gate = new HubGate(access);
  }

  async readRevision(): Promise<string | undefined> {
    const kept = this.commit ?? new TextDecoder().decode(await this.pins?.get(this.pinKey));
    return (this.commit = COMMIT.test(kept) ? kept : this.commit);
  }

  readFile(file: string, options: ReadOptions = {}): Promise<Bytes> {
    return this.downloadWithRetries(file, undefined, options);
  }

  async readSize(file: string, { signal }: ReadOptions = {}): Promise<number> {
    const { headers, status, body } = await withRetries(
      () => this.request(file, { start: 0, end: 1 }, signal),
      signal,
    );
    void body?.cancel();
    const size = status === 206 ? headers.get('content-range')?.split('/')[1] : headers.get('content-length');
    if (Number(size) > 0) return Number(size);
    throw new Error(`The size of ${file} of ${this.name} is not given by its server.`);
  }

  readRange(file: string, start: number, end: number, options: ReadOptions = {}): Promise<Bytes> {
    return this.downloadWithRetries(file, { start, end }, options);
  }

  /** Stepscope gave this id, so the user has none to check. */
  private get isListed(): boolean {
    return CATALOGUE.flatMap(downloadsOf).some((download) => cacheKeyOf(download) === this.cacheKey);
  }

  private get pinKey(): string {
    return `${cachePrefix(this.cacheKey)}/commit`;
  }

  private async pin(commit: string): Promise<void> {
    if (!this.pins || this.commit !== undefined || !COMMIT.test(commit)) return;
    this.commit = commit;
    await this.pins.put(this.pinKey, new TextEncoder().encode(commit));
  }

  private downloadWithRetries(
    file: string,
    range: ByteRange | undefined,
    { signal, onBytes }: ReadOptions,
  ): Promise<Bytes> {
    let received = 0;
    const count = (bytes: number): void => {
      received += bytes;
      onBytes?.(bytes);
    };
    return withRetries(
      () => this.download(file, range, { signal, onBytes: count }),
      signal,
      () => count(-received),
    );
  }

  private async download(file: string, range: ByteRange | undefined, options: ReadOptions): Promise<Bytes> {
    const what = `${file} of ${this.name}`;
    const response = await this.request(file, range, options.signal);
    // A server that ignores Range sends the file from its start.
    const skip = range && response.status !== 206 ? range.start : 0;
    const wanted = range ? range.end - range.start : Infinity;
    const pieces: Uint8Array[] = [];
    let position = 0;
    const reader = response.body?.getReader();
    try {
      while (reader && position < skip + wanted) {
        const { done, value } = await reader.read().catch((error: unknown) => {
          throw new TransientError(`The download of ${what} was cut short (${messageOf(error)}). ${RETRY}`);
        });
        if (done) break;
        if (position === 0 && looksLikeHtml(value)) throw htmlError(what);
        const piece = value.subarray(Math.max(0, skip - position), skip + wanted - position);
        pieces.push(piece);
        options.onBytes?.(piece.length);
        position += value.length;
      }
    } finally {
      void reader?.cancel().catch(() => undefined);
    }
    const bytes = concatBytes(pieces);
    if (range && bytes.length < wanted) {
      throw new TransientError(
        `The download of ${what} was cut short: ${bytes.length} of ${wanted} bytes came. ${RETRY}`,
      );
    }
    return bytes;
  }

  private async request(file: string, range: ByteRange | undefined, signal?: AbortSignal): Promise<Response> {
    const url = `${this.baseUrl}/${(await this.readRevision()) ?? encodeURIComponent(this.revision)}/${file}`;
    const host = new URL(url).host;
    const headers = range && { Range: `bytes=${range.start}-${range.end - 1}` };
    const response = await this.gate.get(url, headers, signal).catch(() => {
      signal?.throwIfAborted();
      throw new TransientError(`Could not reach ${host} for ${this.name}. Check the connection. ${RETRY}`);
    });
    const type = response.headers.get('content-type') ?? '';
    if (response.ok && !type.includes('text/html')) {
      await this.pin(response.headers.get('x-repo-commit') ?? '');
      return response;
    }

    // The mirror in `stepscope serve` explains its own failures in plain text.
    if (response.status === 502 && type.includes('text/plain')) throw new Error(await response.text());
    void response.body?.cancel();
    if (response.ok) throw htmlError(`${file} of ${this.name}`);
    if (response.status === 404) {
      throw new MissingFileError(
        `${host} has no ${file} for the model "${this.name}" (HTTP 404). ${this.adviceOnMissing(file)}`,
      );
    }
    // The Hub gives the same answer for a private model as for one that does not exist.
    if ([401, 403].includes(response.status)) {
      const advice = this.isListed
        ? `The model is public, so a proxy or a mirror may be in the way. ${TRY_LATER}`
        : `Check the id. ${this.gate.tokenAdvice()}`;
      throw new InputError(`${host} refused ${file} of "${this.name}" (HTTP ${response.status}). ${advice}`);
    }
    if (response.status === 429)
      throw new Error(`${host} has had too many requests from this address (HTTP 429). ${RETRY}`);
    if (response.status === 416) throw new Error(`${file} of ${this.name} is cut short on ${host}.`);
    throw new TransientError(`${host} answered HTTP ${response.status} for ${this.name}. ${RETRY}`);
  }

  /** It names no command or button, because `stepscope serve` passes its messages on to the page. */
  private adviceOnMissing(file: string): string {
    if (this.isListed) return TRY_LATER;
    return file === 'config.json' && /gguf$/i.test(this.name)
      ? `Name one of its files, as in ${this.name}/FILE.gguf.`
      : 'Check the id, or choose another model.';
  }
}

function withRetries<T>(
  work: () => Promise<T>,
  signal?: AbortSignal,
  onFailedAttempt?: () => void,
): Promise<T> {
  const shouldRetry = ({ error }: { error: Error }): boolean => error instanceof TransientError;
  return pRetry(work, { retries: RETRIES, minTimeout: 250, signal, shouldRetry, onFailedAttempt });
}

function looksLikeHtml(bytes: Uint8Array): boolean {
  return /^\s*<(!doctype|html|head|body)\b/i.test(new TextDecoder().decode(bytes.subarray(0, 64)));
}

function htmlError(what: string): Error {
  return new Error(
    `An HTML page came in place of ${what}; a proxy or a sign-in page may be in the way. ` +
      `It was not cached. ${RETRY}`,
  );
}
