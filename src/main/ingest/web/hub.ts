// Fetches a model's files from the Hugging Face hub, a range at a time, so that a download which breaks off goes on from there.
import { createHash } from 'node:crypto';
import { createReadStream, existsSync, statSync, renameSync } from 'node:fs';
import { appendFile, mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout } from 'node:timers/promises';
import { LIMITS, MEGABYTE } from '../../../shared/limits';
import { Problem } from '../../../shared/problem';
import type { Download, Request } from './download';
import type { Network } from './network';
import { whenFree } from '../../../shared/when-free';

const RANGE_BYTES = 4 * MEGABYTE;
/** The hub counts requests over five minutes. Where it names no time, the waits double from `firstMs`. */
const WAITS = { most: 6, firstMs: 1000, longestMs: 310_000 };
const BUSY = [429, 502, 503, 504];

export interface HubRequest {
  hub: string;
  name: string;
  files: string[];
  folder: string;
  signal: AbortSignal;
  onProgress(fraction: number): void;
}

async function ask(
  request: HubRequest,
  file: string,
  network: Network,
  how: Pick<Request, 'method' | 'headers'>,
  waits = 0,
): Promise<Download> {
  const { hub, name, signal } = request;
  // The service would otherwise load the whole HTTP client at every start.
  const [{ download }, { refusalOf, retryTime }] = await Promise.all([import('./download'), import('./response')]);
  const answer = await download(
    { url: `${hub}/${name}/resolve/main/${file}`, home: hub, mayMove: true, ...how },
    network,
  );
  const { status } = answer;
  if (status === 200 || status === 206) return answer;
  if ([401, 403, 404].includes(status)) throw new Problem('notOnHub', { name, file });
  const wait = (retryTime(answer) ?? Date.now() + WAITS.firstMs * 2 ** waits) - Date.now();
  if (!BUSY.includes(status) || waits === WAITS.most || wait > WAITS.longestMs) throw refusalOf(answer);
  await setTimeout(Math.max(0, wait), undefined, { signal }).catch(() => signal.throwIfAborted());
  return ask(request, file, network, how, waits + 1);
}

async function describe(request: HubRequest, file: string, network: Network) {
  const { header, firstHeader } = await ask(request, file, network, {
    method: 'HEAD',
    headers: { 'accept-encoding': 'identity' },
  });
  // A large file lies on another server, and the redirect to there tells of it. A renamed model has another before that.
  return {
    size: Number(firstHeader('x-linked-size') ?? header('content-length')),
    checksum: /\b[\da-f]{64}\b|\b[\da-f]{40}\b/.exec(firstHeader('x-linked-etag') ?? header('etag') ?? '')?.[0],
  };
}

/** The hub names a large file by its SHA-256, and a small one as git does. */
async function matches(file: string, checksum: string): Promise<boolean> {
  const hash = checksum.length === 64 ? createHash('sha256') : createHash('sha1').update(`blob ${sizeOf(file)}\0`);
  await pipeline(createReadStream(file), hash);
  return hash.digest('hex') === checksum;
}

const sizeOf = (file: string) => statSync(file, { throwIfNoEntry: false })?.size ?? 0;

/** A file takes its own name only when it is whole and its checksum is right. */
export async function fetchFromHub(request: HubRequest, network: Network): Promise<void> {
  const { name, folder, signal, onProgress } = request;
  const wanted = [];
  for (const file of request.files.filter((own) => !existsSync(join(folder, own)))) {
    const { size, checksum } = await describe(request, file, network);
    if (!checksum || !size) throw new Problem('downloadDamaged', { name, file });
    if (size > LIMITS.encoderMegabytes * MEGABYTE)
      throw new Problem('encoderTooLarge', { name, limit: LIMITS.encoderMegabytes });
    wanted.push({ file, size, checksum, part: join(folder, `${checksum}.part`) });
  }

  await mkdir(folder, { recursive: true });
  const total = wanted.reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  for (const { file, size, checksum, part } of wanted) {
    for (let start; (start = sizeOf(part)) < size;) {
      onProgress((done + start) / total);
      signal.throwIfAborted();
      const headers = { range: `bytes=${start}-${Math.min(start + RANGE_BYTES, size) - 1}` };
      const answer = await ask(request, file, network, { headers });
      const bytes = answer.bytes.subarray(answer.status === 206 ? 0 : start);
      await appendFile(part, bytes);
      if (bytes.length === 0) break;
    }
    if (!(await matches(part, checksum))) {
      await rm(part);
      throw new Problem('downloadDamaged', { name, file });
    }
    whenFree(() => renameSync(part, join(folder, file)));
    done += size;
  }
}
