import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import pLimit from 'p-limit';
import { BACKENDS, type Diagnosis } from '../../../shared/models';
import type { EngineProcess } from './child';
import { keepTimings, timingsThatHold, type KeptTiming } from './kept-timings';
import { tryBackend, tryOn } from './try-backend';

const ROUNDS = 4;
/** A backend with fewer articles a second needs no finer figure, and would take long to give one. */
const TOO_SLOW = 10;

interface Options {
  /** Whether to time even those whose timings hold. */
  again?: boolean;
  signal?: AbortSignal;
}

/** A failure is never kept, so that backend is tried again the next time. */
async function timeNow(entry: string, { again, signal }: Options): Promise<Pick<Diagnosis, 'timings' | 'unavailable'>> {
  const held = again ? [] : timingsThatHold();
  // The entry names its chunks by their contents, so this covers all the engine's code.
  const code = readFileSync(entry, 'utf8');
  const timings = new Set<KeptTiming>();
  const racing = new Map<EngineProcess, KeptTiming>();
  const unavailable: Diagnosis['unavailable'] = [];

  for (const backend of BACKENDS) {
    const tried = await tryBackend(entry, backend, signal, async (engine) => {
      const identity = hash('sha1', code + (await engine.api.identify(backend)));
      const kept = held.find((timing) => timing.backend === backend && timing.identity === identity);
      if (kept) return (engine.stop(), kept);
      const device = await engine.api.start(backend);
      const timing = { ...device, articlesPerSecond: 0, busy: false, timedAt: new Date().toISOString(), identity };
      racing.set(engine, timing);
      return timing;
    });
    if ('result' in tried) timings.add(tried.result);
    else unavailable.push({ backend, ...tried });
  }

  // They take turns, so that a slow spell of the computer falls on all. The best round is the least disturbed.
  for (let round = 1; round <= ROUNDS; round++) {
    for (const [engine, timing] of racing) {
      const tried = await tryOn(engine, signal, ({ api }) => api.timeSteps());
      if ('reason' in tried) {
        timings.delete(timing);
        unavailable.push({ backend: timing.backend, ...tried });
      } else if (tried.result.articlesPerSecond > timing.articlesPerSecond) {
        Object.assign(timing, tried.result);
      }
      if (round === ROUNDS || timing.articlesPerSecond < TOO_SLOW) engine.stop();
      if (!engine.alive) racing.delete(engine);
    }
  }

  const sorted = [...timings].sort((a, b) => b.articlesPerSecond - a.articlesPerSecond);
  keepTimings(sorted);
  return { timings: sorted.map(({ identity: _, ...timing }) => timing), unavailable };
}

/** Two timings at once would spoil each other. */
const inTurn = pLimit(1);

/** Times each backend whose timing is missing or out of date. */
export const timeBackends = (entry: string, options: Options = {}) => inTurn(timeNow, entry, options);
