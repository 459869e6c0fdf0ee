import type { Context } from './context';

/** While another process goes on writing, the window catches up only this often. */
const WHILE_BUSY_MS = 10_000;

/** Returns a function to call every second or so, which shows the window what a command has changed. */
export function followOtherProcesses({ library, pipeline, changed }: Context): () => void {
  let seen = library.othersVersion();
  let shown = { version: seen, at: -Infinity };
  return () => {
    const [version, now] = [library.othersVersion(), performance.now()];
    const isQuiet = version === seen;
    seen = version;
    if (version === shown.version || (!isQuiet && now - shown.at < WHILE_BUSY_MS)) return;
    shown = { version, at: now };
    changed();
    pipeline.wake();
  };
}
