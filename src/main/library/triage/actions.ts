import { EVEN_CHANCE } from '../../../shared/articles';
import { Problem } from '../../../shared/problem';
import type { Action } from '../../../shared/triage';
import type { Library } from '../db/library';
import { withWholeEvents } from '../insights/events';
import { ensureTag, findTag, newestTag } from './tags';
import { IS_OPEN } from './undecided';

const TARGETS = '(SELECT id FROM targets)';
const AS_ANALYST = `ON CONFLICT DO UPDATE SET (confirmed, origin, decided_at) = (excluded.confirmed, excluded.origin, excluded.decided_at)`;
const MARK_COLUMNS = { read: 'read_at', starred: 'starred_at', archived: 'archived_at' };

/** A row in a list stands for its whole story, so each article brings its copies, with itself as their `shown` one. */
function aimAt(library: Library, keys: number[]): void {
  library.run('CREATE TEMP TABLE IF NOT EXISTS targets (id INTEGER PRIMARY KEY, shown INTEGER NOT NULL)');
  library.run('CREATE INDEX IF NOT EXISTS temp.targets_by_shown ON targets (shown)');
  library.run('DELETE FROM targets');
  const { changes } = library.run(
    'INSERT OR IGNORE INTO targets SELECT a.id, a.id FROM json_each(?) k CROSS JOIN articles a ON a.id = k.value',
    JSON.stringify(keys),
  );
  if (changes === 0 && keys.length > 0) throw new Problem('unknownArticle');
  library.run(`INSERT OR IGNORE INTO targets
    SELECT copy.id, a.id FROM targets t CROSS JOIN articles a ON a.id = t.id CROSS JOIN articles copy ON copy.story = a.story AND copy.id != a.id`);
}

const OPEN_ON_SHOWN = `SELECT * FROM open_suggestions WHERE article_id IN (SELECT shown FROM targets)
  AND (@tags IS NULL OR tag_id IN (SELECT value FROM json_each(@tags))) AND coalesce(confidence, 1) >= @least`;

/** Notes the model's open suggestions on the shown articles as answered, before a decision closes them. */
function noteAnswers(library: Library, now: number, tags: string | null, least = 0): void {
  const sql = `INSERT OR IGNORE INTO answered SELECT model_id, tag_id, article_id, @now FROM (${OPEN_ON_SHOWN}) WHERE model_id IS NOT NULL`;
  library.run(sql, { now, tags, least });
}

const idsOf = (library: Library, names: string[]) =>
  JSON.stringify(names.flatMap((name) => findTag(library, name) ?? []));

function answerSuggestions(library: Library, confirmed: boolean, names: string[] | undefined, now: number): void {
  const tags = names ? idsOf(library, names) : null;
  const least = confirmed ? EVEN_CHANCE : 0;
  noteAnswers(library, now, tags, least);
  library.run(
    `INSERT OR IGNORE INTO decisions SELECT t.id, tag_id, @confirmed, 'analyst', @now FROM (${OPEN_ON_SHOWN}) JOIN targets t ON t.shown = article_id`,
    { confirmed: Number(confirmed), now, tags, least },
  );
}

function decide(library: Library, { tag: name, verdict }: Extract<Action, { type: 'decide' }>, now: number): void {
  const tag = verdict === 'confirm' ? ensureTag(library, name) : findTag(library, name);
  if (tag === undefined) return;
  if (verdict === 'undecide')
    return void library.run(`DELETE FROM decisions WHERE tag_id = ? AND article_id IN ${TARGETS}`, tag);
  noteAnswers(library, now, `[${tag}]`);
  // A second look at a reviewed article settles the matter, and it is not raised as a suspect again.
  library.run(
    `INSERT INTO decisions SELECT id, ?, ?, iif(reviewed_through IS NULL, 'analyst', 'rechecked'), ?
    FROM targets CROSS JOIN articles USING (id) WHERE 1 ${AS_ANALYST}`,
    tag,
    Number(verdict === 'confirm'),
    now,
  );
}

function remove(library: Library, name: string, now: number): void {
  library.run(
    `DELETE FROM targets WHERE shown NOT IN (
      SELECT shown FROM targets CROSS JOIN articles a USING (id) WHERE @tag IN (
        SELECT tag_id FROM decisions WHERE article_id = a.id AND confirmed
        UNION ALL SELECT tag_id FROM suggestions WHERE article_id = a.id AND ${IS_OPEN}
        UNION ALL SELECT tag_id FROM rule_matches WHERE article_id = a.id AND ${IS_OPEN}))`,
    { tag: findTag(library, name) ?? null },
  );
  decide(library, { type: 'decide', tag: name, verdict: 'reject' }, now);
}

/** Reviewing says that the article lacks every tag that the library has now, but for those that it has or may have. */
function review(
  library: Library,
  { chosen, tags, withdrawn = [] }: Extract<Action, { type: 'review' }>,
  now: number,
): void {
  answerSuggestions(library, true, tags, now);
  // The guesses are left, and whatever the model has added or withdrawn since the screen was drawn.
  library.run(`INSERT OR IGNORE INTO undecided SELECT article_id, tag_id FROM (${OPEN_ON_SHOWN})`, {
    tags: null,
    least: 0,
  });
  library.run(
    `INSERT OR IGNORE INTO undecided SELECT shown, value FROM targets t, json_each(?)
     WHERE NOT EXISTS (SELECT 1 FROM decisions WHERE article_id = t.shown AND tag_id = value)`,
    idsOf(library, [...(tags ?? []), ...withdrawn]),
  );
  // A copy that was reviewed by itself keeps its own tags. The others get those that the analyst saw.
  library.run(
    'DELETE FROM targets WHERE id != shown AND (SELECT reviewed_through FROM articles WHERE id = targets.id) IS NOT NULL',
  );
  library.run(
    `INSERT OR IGNORE INTO decisions SELECT t.id, tag_id, confirmed, 'analyst', ? FROM targets t JOIN decisions ON article_id = shown WHERE t.id != shown`,
    now,
  );
  library.run(
    'INSERT OR IGNORE INTO undecided SELECT t.id, tag_id FROM targets t JOIN undecided ON article_id = shown WHERE t.id != shown',
  );
  library.run(
    `UPDATE articles SET reviewed_through = ?, reopened = 0, read_at = coalesce(read_at, ?) WHERE id IN ${TARGETS}`,
    newestTag(library),
    now,
  );
  // The queue chooses hard cases, which would make a test unfair.
  if (chosen)
    library.run(`UPDATE articles SET split = 'train', split_given = 1 WHERE id IN ${TARGETS} AND split IS NULL
      AND NOT EXISTS (SELECT 1 FROM articles copy WHERE copy.story = articles.story AND copy.split IN ('valid', 'test'))`);
}

/** The article's split outlasts this. */
function reopen(library: Library): void {
  library.run(`UPDATE articles SET reviewed_through = NULL, reopened = 1 WHERE id IN ${TARGETS}`);
  library.run(`DELETE FROM undecided WHERE article_id IN ${TARGETS}`);
}

/** Does something to some stories, and gives how many it concerned. It must run inside a transaction. */
export function applyAction(library: Library, keys: number[], action: Action, asEvents = false): number {
  aimAt(library, keys);
  if (asEvents && action.type === 'mark')
    library.run(
      'INSERT OR IGNORE INTO targets SELECT value, 0 FROM json_each(?)',
      JSON.stringify(withWholeEvents(library, keys)),
    );
  change(library, action, Date.now());
  return library.value<number>('SELECT count(*) FROM targets WHERE id = shown')!;
}

function change(library: Library, action: Action, now: number): void {
  if (action.type === 'mark') {
    const column = MARK_COLUMNS[action.mark];
    library.run(
      `UPDATE articles SET ${column} = ? WHERE id IN ${TARGETS} AND (${column} IS NULL) = ?`,
      action.on ? now : null,
      Number(action.on),
    );
    return;
  }
  if (action.type === 'note') {
    library.run(
      // A copy with a note of its own keeps it.
      `UPDATE articles SET note = ? WHERE id IN (
  SELECT t.id FROM targets t JOIN articles own ON own.id = t.id JOIN articles shown ON shown.id = t.shown WHERE own.note IS NULL OR own.note = shown.note)`,
      action.text.replaceAll('\0', '').trim() || null,
    );
    return;
  }
  if (action.type === 'decide') decide(library, action, now);
  else if (action.type === 'answer') answerSuggestions(library, action.verdict === 'confirm', action.tags, now);
  else if (action.type === 'review') review(library, action, now);
  else if (action.type === 'remove') remove(library, action.tag, now);
  else reopen(library);
  library.run(`UPDATE articles SET taught_at = ? WHERE id IN ${TARGETS}`, now);
}
