import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';

/** Outside Electron, its package is only the path of the executable. */
function electronExecutable(): string {
  try {
    return createRequire(import.meta.url)('electron') as string;
  } catch {
    throw new Error('Electron is not installed, so the window cannot open. Run "npm run setup" in Tagwire’s folder.');
  }
}

export async function openApp(programFolder: string, library?: string): Promise<void> {
  // Chromium refuses to run as root with its operating-system sandbox on.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  const child = spawn(electronExecutable(), [join(programFolder, '..', '..'), ...flags], {
    stdio: 'inherit',
    env: { ...env, TAGWIRE_NODE: process.execPath, ...(library && { TAGWIRE_LIBRARY: resolve(library) }) },
  });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));
  const [code] = (await once(child, 'exit')) as [number | null];
  process.exitCode = code ?? 1;
}
