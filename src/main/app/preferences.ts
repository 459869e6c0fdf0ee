import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { preferencesSchema } from '../../shared/bridge';
import { whenFree } from '../../shared/when-free';

const storedSchema = preferencesSchema.extend({
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() }).optional(),
  maximized: z.boolean().optional(),
  /** The one that the running app shows, and the one that the analyst last picked. */
  openLibrary: z.string().optional(),
  chosenLibrary: z.string().optional(),
  recentLibraries: z.array(z.string()).optional(),
});
type Stored = z.infer<typeof storedSchema>;

const file = () => join(app.getPath('userData'), 'preferences.json');

let current: Stored | undefined;
let watcher: ((preferences: Stored) => void) | undefined;

/** What belongs to this computer rather than to a library. A damaged file counts as none. */
export function preferences(): Stored {
  try {
    return (current ??= storedSchema.parse(JSON.parse(readFileSync(file(), 'utf8'))));
  } catch {
    return (current = { language: 'en', theme: 'system', tray: false });
  }
}

export function savePreferences(change: Partial<Stored>): void {
  const before = preferences();
  current = { ...before, ...change };
  if (preferencesSchema.keyof().options.some((name) => before[name] !== current![name])) watcher?.(current);
  // They still hold for this run if the disk refuses them.
  try {
    whenFree(() => writeFileAtomic.sync(file(), JSON.stringify(current), { fsync: false }));
  } catch {}
}

/** Calls back now, and whenever the analyst changes one. */
export function watchPreferences(callback: (preferences: Stored) => void): void {
  (watcher = callback)(preferences());
}
