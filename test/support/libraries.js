import { onTestFinished } from 'vitest';
import { untagged } from '../../src/main/ingest/article';
import { Library } from '../../src/main/library/db/library';
import { Importer } from '../../src/main/library/sources/import/importer';
import { prepare } from '../../src/main/library/sources/import/prepare';
import { workspace } from './workspace';

/** A library with no service, closed when the test ends. A second one on its folder stands for another process. */
export function openedLibrary(folder = workspace().path('library')) {
  const library = Library.open(folder);
  onTestFinished(() => library.close());
  return library;
}

/** An article whose text follows from its id. With tags, it is reviewed. */
export const row = (id, confirmed, parts) => ({
  id,
  title: `Headline ${id}`,
  body: '',
  ...(confirmed && { confirmed, reviewed: true }),
  ...parts,
});

export const prepared = (rows) => rows.map((parts) => prepare(untagged(parts)));

/** An import that has read its rows, and has yet to be finished or undone. */
export async function reading(library, rows, name = 'a.jsonl', kind = 'file') {
  const importer = new Importer(library);
  await importer.openSource({ kind, name })(prepared(rows));
  return importer;
}

export const imported = async (...args) => (await reading(...args)).finish();

export const articleIds = (library) => library.column('SELECT external_id FROM articles ORDER BY 1');

export const keyOf = (library, id) => library.value('SELECT id FROM articles WHERE external_id = ?', id);

/** Each tag's confirmed articles. */
export const confirmations = (library) =>
  Object.fromEntries(
    library
      .rows('SELECT id, name FROM tags')
      .map(({ id, name }) => [
        name,
        library.column(
          'SELECT external_id FROM decisions JOIN articles ON id = article_id WHERE tag_id = ? AND confirmed ORDER BY 1',
          id,
        ),
      ]),
  );
