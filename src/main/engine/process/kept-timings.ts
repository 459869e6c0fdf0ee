// How fast each backend is on this computer.
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { BACKENDS, type BackendName } from '../../../shared/models';
import { DATA_FOLDER } from '../../data-folders';

const FILE = join(DATA_FOLDER, 'backends.json');
const HOUR_MS = 3_600_000;
/** Even a quiet timing ends, since a busy GPU or a low battery cannot be seen. */
const HOLDS_FOR_MS = { busy: HOUR_MS, quiet: 90 * 24 * HOUR_MS };
/** Until they are timed, those that start soonest and need no driver come first. */
const UNTIMED_ORDER: BackendName[] = ['cpu', 'wasm', 'cuda', 'webgpu'];

const keptSchema = z.object({
  backend: z.enum(BACKENDS),
  device: z.string(),
  gpu: z.boolean(),
  articlesPerSecond: z.number(),
  busy: z.boolean(),
  timedAt: z.string(),
  identity: z.string(),
});
export type KeptTiming = z.infer<typeof keptSchema>;

/** Fastest first. A missing or damaged file counts as none. */
function readKept(): KeptTiming[] {
  try {
    return z.array(keptSchema).parse(JSON.parse(readFileSync(FILE, 'utf8')));
  } catch {
    return [];
  }
}

export function keepTimings(timings: KeptTiming[]): void {
  try {
    mkdirSync(DATA_FOLDER, { recursive: true, mode: 0o700 });
    writeFileAtomic.sync(FILE, JSON.stringify(timings, null, 2));
  } catch {
    // A full or read-only disk costs only another timing.
  }
}

const stillHolds = ({ busy, timedAt }: KeptTiming) =>
  Math.abs(Date.now() - Date.parse(timedAt)) < HOLDS_FOR_MS[busy ? 'busy' : 'quiet'];

export const timingsThatHold = () => readKept().filter(stillHolds);

/** Every backend, by the timings that there are. It takes none. */
export const fastestFirst = (): BackendName[] => [
  ...new Set([...readKept().map(({ backend }) => backend), ...UNTIMED_ORDER]),
];
