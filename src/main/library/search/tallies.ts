import type { Cooccurrence } from '../../../shared/quality';
import type { Library } from '../db/library';
import { Selection, type SearchOptions } from '.';

const CONFIRMED = 'SELECT article_id, tag_id FROM decisions WHERE confirmed = 1';
const WITH_SUGGESTIONS = `${CONFIRMED} UNION ALL SELECT article_id, tag_id FROM open_suggestions`;

/** Runs some queries with the matching articles in the temporary table `matching`. */
function amongMatches<T>(library: Library, query: string, options: SearchOptions, read: () => T): T {
  const selection = new Selection(library, query, options);
  library.run('CREATE TEMP TABLE IF NOT EXISTS matching (id INTEGER PRIMARY KEY)');
  return library.read(() => {
    library.run('DELETE FROM matching');
    library.once(`INSERT INTO matching SELECT a.id ${selection.whole()} ORDER BY +a.id`).run(selection.values);
    return read();
  });
}

export const cooccurrence = (library: Library, query: string, suggestions: boolean, keys?: number[]): Cooccurrence =>
  amongMatches(library, query, { keys, tags: suggestions ? 'all' : 'confirmed' }, () => {
    const names = library.rows<{ id: number; name: string }>('SELECT id, name FROM tags ORDER BY id');
    const sets = library.column<string>(
      `SELECT json_group_array(tag_id) FROM (${suggestions ? WITH_SUGGESTIONS : CONFIRMED}) JOIN matching m ON m.id = article_id GROUP BY article_id`,
    );
    const span = (names.at(-1)?.id ?? 0) + 1;
    const together = new Map<number, number>();
    for (const set of sets) {
      const ids = JSON.parse(set) as number[];
      for (const a of ids)
        for (const b of ids) if (a <= b) together.set(a * span + b, (together.get(a * span + b) ?? 0) + 1);
    }
    const used = names.filter(({ id }) => together.has(id * span + id));
    const place = new Map(used.map(({ id }, i) => [id, i]));
    return {
      articles: library.value<number>('SELECT count(*) FROM matching')!,
      tagged: sets.length,
      tags: used.map(({ id, name }) => ({ name, count: together.get(id * span + id)! })),
      pairs: [...together]
        .map(([pair, count]): [number, number, number] => [
          place.get(Math.floor(pair / span))!,
          place.get(pair % span)!,
          count,
        ])
        .filter(([a, b]) => a !== b),
    };
  });
