// Runs a Node script, on a virtual display if the machine has no real one.
import { spawnSync } from 'node:child_process';
import { isOnPath } from './setup/shell.mjs';
import { isHeadless } from './setup/system.mjs';

if (isHeadless && !isOnPath('xvfb-run')) {
  console.error('There is no display, and xvfb-run is missing. Install the system packages xvfb and xauth.');
  process.exit(1);
}

const args = process.argv.slice(2);
const { status } = isHeadless
  ? spawnSync('xvfb-run', ['-a', '-s', '-screen 0 1600x1000x24', process.execPath, ...args], {
      stdio: 'inherit',
      env: { ...process.env, TAGWIRE_VIRTUAL_DISPLAY: '1' },
    })
  : spawnSync(process.execPath, args, { stdio: 'inherit' });
process.exitCode = status ?? 1;
