import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { electronCommand } from '../service/runtime/electron-command';

export async function openApp(programFolder: string, library?: string): Promise<void> {
  const { executable, args, env } = electronCommand(programFolder);
  const child = spawn(executable, args, {
    stdio: 'inherit',
    env: { ...env, TAGWIRE_NODE: process.execPath, ...(library && { TAGWIRE_LIBRARY: resolve(library) }) },
  });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));
  const [code] = (await once(child, 'exit')) as [number | null];
  process.exitCode = code ?? 1;
}
