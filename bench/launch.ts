import { readFileSync, readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { withPackagedWindow } from '../build/package/open-window.mjs';
import { scratchFolder } from './scratch';
import { median } from './speed/run';
import { startTable } from './table';

const LAUNCHES = 3;
/** Past the first upkeep, which comes after half a minute. */
const IDLE_MS = 40_000;

/** The proportional set size of a process and all below it. Linux only. */
function megabytesOf(pid: string): number {
  const own = Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))?.[1]) / 1024;
  return readdirSync(`/proc/${pid}/task`)
    .flatMap((thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g) ?? [])
    .reduce((sum, child) => sum + megabytesOf(child), own);
}

function launch(app: string, library: string, idleMs = 0) {
  const env = { ...process.env, TAGWIRE_LIBRARY: resolve(library) };
  const began = performance.now();
  return withPackagedWindow({ executable: resolve(app), profile: scratchFolder(), env }, async (page, pid) => {
    await page.waitForFunction(() => document.querySelector('.welcome, .reader-column, [role=option]'));
    const ms = performance.now() - began;
    await setTimeout(idleMs);
    return { ms, megabytes: idleMs && megabytesOf(String(pid)) };
  });
}

export async function benchLaunch({ app, library }: Record<'app' | 'library', string>): Promise<void> {
  const printRow = startTable(['Library', 'Usable after, ms', '× the first', 'Idle MB']);
  let first: number | undefined;
  for (const [name, folder] of [
    ['empty', scratchFolder()],
    [library, library],
  ] as const) {
    const runs = [];
    for (let run = 1; run <= LAUNCHES; run++) runs.push(await launch(app, folder, run === LAUNCHES ? IDLE_MS : 0));
    const ms = median(runs.map((run) => run.ms));
    printRow([name, Math.round(ms), (ms / (first ??= ms)).toFixed(1), Math.round(runs.at(-1)!.megabytes)]);
  }
  // A debugging connection outlives its app.
  process.exit();
}
