import type { Library } from '../db/library';

/** Makes a function that keeps its result, in each thread, until the companies or the notes change. */
export function keptUntilChanged<Value>(name: 'companies' | 'notes', make: (library: Library) => Value) {
  const kept = new WeakMap<Library, { stamp: string; value: Value }>();
  return (library: Library): Value => {
    const stamp = library.value<string>('SELECT CAST(stamp AS TEXT) FROM stamps WHERE name = ?', name)!;
    if (kept.get(library)?.stamp !== stamp) kept.set(library, { stamp, value: make(library) });
    return kept.get(library)!.value;
  };
}
