import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { chromium } from '@playwright/test';

/**
 * Starts the packaged app. Its fuses keep a debugger out of the main process, so the window is reached through Chromium's own port.
 * @template T
 * @param {{ executable: string, profile: string, env: NodeJS.ProcessEnv, cwd?: string }} launch
 * @param {(page: import('@playwright/test').Page, pid: number | undefined) => Promise<T>} work
 */
export async function withPackagedWindow({ executable, profile, env, cwd }, work) {
  const flags = [
    `--user-data-dir=${profile}`,
    '--remote-debugging-port=0',
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
  const app = spawn(executable, flags, { cwd, env, stdio: 'ignore' });
  const ended = once(app, 'exit');
  try {
    const portFile = join(profile, 'DevToolsActivePort');
    const port = () => existsSync(portFile) && Number.parseInt(readFileSync(portFile, 'utf8'));
    const deadline = Date.now() + 60_000;
    while (!port()) {
      if (Date.now() > deadline) throw new Error('The app did not start.');
      await setTimeout(10);
    }
    const [context] = (await chromium.connectOverCDP(`http://127.0.0.1:${port()}`)).contexts();
    if (!context) throw new Error('The app has no window.');
    return await work(context.pages()[0] ?? (await context.waitForEvent('page')), app.pid);
  } finally {
    app.kill();
    await ended;
  }
}
