import { readFileSync, readdirSync } from 'node:fs';

function describeProcess(pid) {
  try {
    return readFileSync(`/proc/${pid}/status`, 'utf8') + readFileSync(`/proc/${pid}/cmdline`, 'utf8');
  } catch {
    return '';
  }
}

/** The ids of a process's running engines. Linux only. */
export const enginesOf = (parent) =>
  readdirSync('/proc')
    .filter((pid) => new RegExp(`PPid:\\s+${parent}\\n.*engine\\.js`, 's').test(describeProcess(pid)))
    .map(Number);

export const isEngine = (pid) => describeProcess(pid).includes('engine.js');
