import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A file that comes with Tagwire. The code lies at another depth once it is built. */
export function bundledFile(name: string, from = import.meta.dirname): string {
  const folder = join(from, 'resources', 'models');
  return existsSync(folder) || dirname(from) === from ? join(folder, name) : bundledFile(name, dirname(from));
}
