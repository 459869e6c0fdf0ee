import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const PEER_FOLDER = resolve('bench', 'pytorch');

/** The peer's own environment, made on first use. Neither the app nor its tests need it. */
export function peerPython(folder = PEER_FOLDER): string {
  const environment = join(folder, '.venv');
  const python = join(environment, process.platform === 'win32' ? 'Scripts' : 'bin', 'python');
  const ready = join(environment, 'ready');
  if (existsSync(ready)) return python;
  const run = (program: string, ...args: string[]) =>
    execFileSync(program, args, { stdio: ['ignore', process.stderr, 'inherit'] });
  run(process.platform === 'win32' ? 'python' : 'python3', '-m', 'venv', environment);
  run(python, '-m', 'pip', 'install', '-r', join(folder, 'requirements.txt'));
  writeFileSync(ready, '');
  return python;
}
