// Queries run only on stored articles, so those of a prediction are stored for a moment, in a transaction that is taken back.
import type { IncomingArticle } from '../../../shared/articles';
import type { Library } from '../db/library';
import { watchlistOf } from '../insights/companies';
import { replaceMentions } from '../insights/mentions';
import { indexArticle, indexedText } from '../search/full-text';
import { ensureSource } from '../sources/sources';
import { steeredTags, steeringOf } from '../triage/steering';

type Trial = Pick<IncomingArticle, 'title' | 'body' | 'source' | 'published'>;

function store(library: Library, { title, body, source, published }: Trial, fileName: string, name: string): number {
  const key = library.value<number>(
    `INSERT INTO articles (source_id, external_id, added_at, published, text_hash, story, title, body)
     VALUES (@source, @name, @now, @published, @name, @name, @title, @body) RETURNING id`,
    {
      source: ensureSource(library, { kind: 'file', name: source ?? fileName }),
      name,
      now: Date.now(),
      published,
      title,
      body,
    },
  )!;
  indexArticle(library, key, indexedText({ title, body }));
  return key;
}

/** For each article, the tags that their queries would keep from it, had it been imported from this file. */
export function tagsHeldBack(library: Library, articles: Trial[], fileName: string): string[][] {
  const steered = steeredTags(library);
  if (steered.length === 0) return articles.map(() => []);
  const watchlist = watchlistOf(library);
  library.run('BEGIN IMMEDIATE');
  try {
    const keys = articles.map((article, i) => {
      const key = store(library, article, fileName, `trial ${i}`);
      replaceMentions(library, key, [...new Set(watchlist.mentionsIn(article).map(({ company }) => company.id))]);
      return key;
    });
    const allows = steeringOf(library, keys);
    return keys.map((key) => steered.filter(({ id }) => !allows(id, key)).map(({ name }) => name));
  } finally {
    // SQLite has already rolled back after some failures, such as a full disk.
    if (library.db.inTransaction) library.run('ROLLBACK');
  }
}
