import { readFileSync, readdirSync } from 'node:fs';

function describeProcess(pid) {
  try {
    return readFileSync(`/proc/${pid}/status`, 'utf8') + readFileSync(`/proc/${pid}/cmdline`, 'utf8');
  } catch {
    return '';
  }
}

/** The ids of a process's children that run a script. Linux only. */
export const childrenOf = (parent, script) =>
  readdirSync('/proc')
    .filter((pid) => new RegExp(`PPid:\\s+${parent}\\n.*${script}\\.js`, 's').test(describeProcess(pid)))
    .map(Number);

export const enginesOf = (parent) => childrenOf(parent, 'engine');

export const isRunning = (pid) => describeProcess(pid).includes('.js');
