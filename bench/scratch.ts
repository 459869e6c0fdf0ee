import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

let root: string | undefined;

/** It goes when the benchmark ends. */
export function scratchFolder(): string {
  if (!root) {
    const made = (root = mkdtempSync(join(tmpdir(), 'tagwire-bench-')));
    process.on('exit', () => rmSync(made, { recursive: true, force: true }));
  }
  return mkdtempSync(join(root, 'part-'));
}
