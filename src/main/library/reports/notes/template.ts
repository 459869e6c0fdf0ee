import { templateSchema, type NoteTemplate } from '../../../../shared/notes';
import type { Library } from '../../db/library';

/** The one in use, or the one that a note was sent with. */
export function getTemplate(library: Library, note?: number): NoteTemplate {
  const stored = library.value<string>(
    `SELECT template FROM note_templates WHERE id = iif(
       EXISTS (SELECT 1 FROM notes WHERE id = @note AND sent_at IS NOT NULL),
       (SELECT template_id FROM notes WHERE id = @note), (SELECT max(id) FROM note_templates))`,
    { note: note ?? null },
  );
  return templateSchema.parse(JSON.parse(stored ?? '{}'));
}

/** The earlier ones stay only if a sent note has them. */
export function saveTemplate(library: Library, template: NoteTemplate): void {
  library.run(
    'DELETE FROM note_templates WHERE NOT EXISTS (SELECT 1 FROM notes WHERE template_id = note_templates.id)',
  );
  library.run('INSERT INTO note_templates (template) VALUES (?)', JSON.stringify(template));
}
