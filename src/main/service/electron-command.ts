import { createRequire } from 'node:module';

/** Outside Electron, its package is only the path of the executable. */
function electronExecutable(): string {
  try {
    return createRequire(import.meta.url)('electron') as string;
  } catch {
    throw new Error('Electron is not installed. Run "npm run setup" in Tagwire’s folder.');
  }
}

/** How to start Electron from plain Node. */
export function electronCommand() {
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  // Chromium refuses to run as root with its operating-system sandbox on.
  return { executable: electronExecutable(), flags: process.getuid?.() === 0 ? ['--no-sandbox'] : [], env };
}
