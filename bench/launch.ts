import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { scratchFolder } from './product';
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

/** The fuses keep a debugger out of the main process, so the window is reached through Chromium's own port. */
async function launch(executable: string, library: string, idleMs = 0) {
  const profile = scratchFolder();
  const flags = [
    `--user-data-dir=${profile}`,
    '--remote-debugging-port=0',
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
  const began = performance.now();
  const app = spawn(resolve(executable), flags, {
    env: { ...process.env, TAGWIRE_LIBRARY: resolve(library) },
    stdio: 'ignore',
  });
  try {
    const portFile = join(profile, 'DevToolsActivePort');
    const port = () => existsSync(portFile) && Number.parseInt(readFileSync(portFile, 'utf8'));
    while (!port()) await setTimeout(10);
    const [context] = (await chromium.connectOverCDP(`http://127.0.0.1:${port()}`)).contexts();
    const page = context!.pages()[0] ?? (await context!.waitForEvent('page'));
    await page.waitForFunction(() => document.querySelector('.welcome, .reader-column, [role=option]'));
    const ms = performance.now() - began;
    await setTimeout(idleMs);
    return { ms, megabytes: idleMs && megabytesOf(String(app.pid)) };
  } finally {
    app.kill();
    await once(app, 'exit');
  }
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
