import type { SavedView } from '../../../shared/triage';
import type { Library } from '../db/library';

export const listViews = (library: Library): SavedView[] =>
  library
    .rows<SavedView>('SELECT * FROM saved_views ORDER BY id')
    .map((view) => ({ ...view, notify: Boolean(view.notify) }));

export function saveView(library: Library, { id, name, query, notify }: Omit<SavedView, 'id'> & { id?: number }): void {
  library.run(
    'INSERT INTO saved_views VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET (name, query, notify) = (excluded.name, excluded.query, excluded.notify)',
    [id ?? null, name, query, Number(notify)],
  );
}

export function deleteView(library: Library, id: number): void {
  library.run('DELETE FROM saved_views WHERE id = ?', id);
}
