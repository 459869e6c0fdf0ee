import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

/** A packaged app says where its executable is. Elsewhere, Electron's package is only the path of one. */
function locate(root: string): { executable: string; app: string[] } {
  const pointer = join(root, 'desktop-path.txt');
  if (existsSync(pointer)) return { executable: join(root, readFileSync(pointer, 'utf8')), app: [] };
  try {
    return { executable: createRequire(import.meta.url)('electron') as string, app: [root] };
  } catch {
    throw new Error(
      existsSync(join(root, 'build', 'setup'))
        ? 'Electron is not installed. Run: tagwire setup'
        : 'This package is the command line alone, and has no window and no PDFs. See: tagwire --help',
    );
  }
}

/** How to start the app from plain Node. */
export function electronCommand(programFolder: string) {
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  const { executable, app } = locate(join(programFolder, '..', '..'));
  // Chromium refuses to run as root with its operating-system sandbox on.
  return { executable, args: [...app, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])], env };
}
