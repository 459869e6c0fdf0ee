import { constants, setPriority } from 'node:os';

/** Lets the window's work go first. With no process named it is for this thread, which only Linux can tell apart. */
export function yieldToAnalyst(pid?: number): void {
  try {
    if (pid || process.platform === 'linux') setPriority(pid ?? 0, constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // It runs at a lower priority already, or has ended.
  }
}
