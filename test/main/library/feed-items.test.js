import { expect, test } from 'vitest';
import { Library } from '../../../src/main/library/db/library';
import { MIGRATIONS } from '../../../src/main/library/db/migrations';
import { storePage } from '../../../src/main/library/sources/full-articles';
import { textHash } from '../../../src/main/library/sources/import/identity';
import { imported, openedLibrary } from '../../support/libraries';
import { workspace } from '../../support/workspace';

const item = (figure) => ({
  id: 'a',
  idKind: 'guid',
  url: 'https://wire.example/a',
  title: 'Quillmere to buy Harrowfen',
  body: `Quillmere Foods agreed to buy Harrowfen Marine for ${figure} million.`,
});
const PAGE = { ...item(40), body: `${item(40).body} The purchase adds three plants.` };

const refresh = (library, figure) => imported(library, [item(figure)], 'Wire', 'feed');
const bodies = (library) => library.column('SELECT body FROM articles');

test('a feed that repeats itself overrules neither the full page nor a file’s correction', async () => {
  const library = openedLibrary();
  await refresh(library, 40);
  storePage(library, 1, PAGE);
  expect([await refresh(library, 40), bodies(library)]).toMatchObject([{ updated: 0 }, [PAGE.body]]);
  await imported(library, [item(41)], 'Wire');
  expect([await refresh(library, 40), bodies(library)]).toMatchObject([{ updated: 0 }, [item(41).body]]);
});

test('an upgrade tells a full page from a correction that the feed has since taken back', async () => {
  const folder = workspace().path('library');
  const old = Library.open(folder, MIGRATIONS.slice(0, 3));
  old.run("INSERT INTO sources VALUES (1, 'feed', 'Wire')");
  for (const [id, now, updatedAt] of [
    [1, PAGE, null],
    [2, item(14), 5],
  ]) {
    old.run(
      `INSERT INTO articles (id, source_id, external_id, added_at, updated_at, text_hash, story, url, title, body)
       VALUES (@id, 1, 'n' || @id, 1, @updatedAt, @hash, @id, @url, @title, @body)`,
      { ...now, id: BigInt(id), updatedAt, hash: textHash(now) },
    );
    old.run('INSERT INTO earlier_texts VALUES (?, 5, ?, ?, ?)', id, textHash(item(40)), PAGE.title, item(40).body);
  }
  old.close();
  const library = openedLibrary(folder);
  const items = ['n1', 'n2'].map((id) => ({ ...item(40), id }));
  await imported(library, items, 'Wire', 'feed');
  expect(bodies(library)).toEqual([PAGE.body, item(40).body]);
});
