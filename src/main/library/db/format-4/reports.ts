export const REPORTS_FORMAT_4 = `
  -- The runs of one report: of a saved report, or of a query that is not saved.
  CREATE TABLE report_series (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- A saved report's key. It is no foreign key, so that undoing a deletion finds the series again.
    saved_key TEXT UNIQUE,
    -- Or else the query, with JSON that gives the id of each tag that it named.
    query TEXT,
    tag_ids TEXT NOT NULL DEFAULT '{}',
    -- It covers the articles that arrived from this time on, and all after this article, whatever the clock said.
    began_at INTEGER NOT NULL,
    began_after INTEGER NOT NULL,
    -- Format 3 kept only the newest article at the last run. All up to it count as reported.
    upgraded_through INTEGER,
    ran_at INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX report_series_upgraded ON report_series (upgraded_through);

  -- A series' last run that held any story, so that it can be written again.
  CREATE TABLE last_reports (
    series_id INTEGER PRIMARY KEY REFERENCES report_series ON DELETE CASCADE,
    setup TEXT NOT NULL,
    period_from INTEGER,
    written_at INTEGER NOT NULL,
    stories INTEGER NOT NULL,
    -- Whether its articles, a JSON list, have all been copied to reported_articles.
    copied INTEGER NOT NULL,
    articles TEXT NOT NULL
  ) STRICT;

  -- A story has been reported if any of its articles is here, however they are grouped by now.
  CREATE TABLE reported_articles (
    article_id INTEGER NOT NULL,
    series_id INTEGER NOT NULL,
    PRIMARY KEY (article_id, series_id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX reported_articles_by_series ON reported_articles (series_id);

  -- The story keys and text hashes of reported articles that have been removed, by which a late copy is known.
  CREATE TABLE reported_hashes (
    hash TEXT NOT NULL,
    series_id INTEGER NOT NULL,
    time INTEGER NOT NULL,
    source_id INTEGER NOT NULL,
    body_length INTEGER NOT NULL,
    removed_at INTEGER NOT NULL,
    PRIMARY KEY (hash, series_id, time)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX reported_hashes_by_age ON reported_hashes (removed_at);

  -- A removed article leaves its hashes, and a copy that stays is marked in its place.
  CREATE TRIGGER remember_reported AFTER DELETE ON articles
  WHEN EXISTS (SELECT 1 FROM reported_articles WHERE article_id = old.id)
    OR EXISTS (SELECT 1 FROM report_series WHERE upgraded_through >= old.id)
  BEGIN
    -- Of all that came before an upgrade, only the last 30 days are worth the room.
    INSERT OR IGNORE INTO reported_articles
      SELECT old.id, id FROM report_series WHERE upgraded_through >= old.id AND old.added_at > began_at - 30 * 86400000;
    INSERT OR REPLACE INTO reported_hashes
      SELECT hash, series_id, coalesce(old.published, old.added_at), old.source_id, length(old.body), unixepoch() * 1000
      FROM reported_articles, (SELECT old.story AS hash UNION SELECT old.text_hash) WHERE article_id = old.id;
    INSERT OR IGNORE INTO reported_articles
      SELECT copy.id, series_id FROM reported_articles, (SELECT id FROM articles WHERE story = old.story LIMIT 1) copy
      WHERE article_id = old.id;
    DELETE FROM reported_articles WHERE article_id = old.id;
  END;

  INSERT INTO report_series (saved_key, query, began_at, began_after, upgraded_through, ran_at)
    SELECT name, query, run ->> 'at', run ->> 'newestArticle', run ->> 'newestArticle', run ->> 'at' FROM (
      SELECT name, NULL AS query, last_run AS run FROM saved_reports WHERE last_run IS NOT NULL
      UNION ALL SELECT NULL, '', value FROM settings WHERE name = 'lastReport');
  DELETE FROM settings WHERE name = 'lastReport';

  ALTER TABLE saved_reports RENAME TO saved_reports_3;
  -- A report that takes a deleted one's name has a key of its own, and so begins afresh.
  CREATE TABLE saved_reports (name TEXT PRIMARY KEY, query TEXT NOT NULL, setup TEXT NOT NULL, key TEXT NOT NULL) STRICT;
  INSERT INTO saved_reports SELECT name, query, setup, name FROM saved_reports_3;
  DROP TABLE saved_reports_3;
`;
