import type { Library } from './library';

type Name =
  | 'timeZone'
  | 'activeModel'
  | 'encoder'
  | 'secContact'
  | 'proxyLogin'
  | 'experiment'
  | 'retentionDays'
  | 'lookedAt'
  | 'newSince';

export const getSetting = (library: Library, name: Name) =>
  library.value<string>('SELECT value FROM settings WHERE name = ?', name);

export function setSetting(library: Library, name: Name, value: string): void {
  library.run('INSERT INTO settings VALUES (?, ?) ON CONFLICT DO UPDATE SET value = excluded.value', name, value);
}

/** Taken from the computer the first time, and then kept. */
export function timeZoneOf(library: Library): string {
  if (!getSetting(library, 'timeZone'))
    setSetting(library, 'timeZone', Intl.DateTimeFormat().resolvedOptions().timeZone ?? 'UTC');
  return getSetting(library, 'timeZone')!;
}
