import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** Windows' shells leave * and ? to the program. A name that matches nothing stays, to be reported as missing. */
export function expandWildcards(path: string): string[] {
  const [folder, name] = [dirname(path), basename(path)];
  if (process.platform !== 'win32' || !/[*?]/.test(name) || !existsSync(folder)) return [path];
  const pattern = name
    .replaceAll(/[$()+.[\]^{|}]/g, '\\$&')
    .replaceAll('?', '.')
    .replaceAll('*', '.*');
  // Like a shell's, it passes over hidden files, and also the lock files of open Office documents.
  const matcher = new RegExp(`^(?!\\.|~\\$)${pattern}$`, 'iu');
  const found = readdirSync(folder).filter((other) => matcher.test(other));
  return found.length > 0 ? found.sort().map((other) => join(folder, other)) : [path];
}
