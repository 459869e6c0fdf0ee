import type { Library } from './library';

type Name =
  | 'timeZone'
  | 'activeModel'
  | 'pinnedModel'
  | 'unaskedModel'
  | 'learning'
  | 'learnedFrom'
  | 'topicsOffered'
  | 'reviewedAtTraining'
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

export function clearSetting(library: Library, name: Name): void {
  library.run('DELETE FROM settings WHERE name = ?', name);
}

/** Taken from the computer the first time, and then kept. */
export function timeZoneOf(library: Library): string {
  if (!getSetting(library, 'timeZone'))
    setSetting(library, 'timeZone', Intl.DateTimeFormat().resolvedOptions().timeZone ?? 'UTC');
  return getSetting(library, 'timeZone')!;
}
