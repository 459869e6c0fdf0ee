import { PIPELINE_FORMAT_4 } from './format-4/pipeline';
import { REPORTS_FORMAT_4 } from './format-4/reports';
import { FEEDS_FORMAT_4 } from './format-4/feeds';
import { IMPORTS_FORMAT_4 } from './format-4/imports';
import { FORMAT_5 } from './format-5';

/** Only ever append. A library's `user_version` is how many of these it has had. */
export const MIGRATIONS = [
  `
  CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

  CREATE TABLE sources (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    UNIQUE (kind, name)
  ) STRICT;

  CREATE TABLE articles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source_id INTEGER NOT NULL REFERENCES sources,
    external_id TEXT NOT NULL,
    import_id TEXT,
    added_at INTEGER NOT NULL,
    published INTEGER,
    -- The newest tag that the library had when the article was reviewed. NULL until it is.
    reviewed_through INTEGER,
    split TEXT CHECK (split IN ('train', 'valid', 'test')),
    -- Whether an import named the split.
    split_given INTEGER NOT NULL DEFAULT 0,
    -- Whether the analyst took a review back, which no import may then undo.
    reopened INTEGER NOT NULL DEFAULT 0,
    read_at INTEGER,
    text_hash TEXT NOT NULL,
    -- The same for copies of one story.
    story TEXT NOT NULL,
    url TEXT,
    title TEXT NOT NULL,
    body TEXT NOT NULL
  ) STRICT;
  CREATE INDEX articles_by_source ON articles (source_id, external_id);
  CREATE INDEX articles_by_text ON articles (text_hash);
  CREATE INDEX articles_by_import ON articles (import_id);
  CREATE INDEX articles_by_story ON articles (story, split);
  CREATE INDEX articles_by_review ON articles (reviewed_through, split);
  CREATE INDEX articles_by_time ON articles (coalesce(published, added_at));

  CREATE TABLE earlier_texts (
    article_id INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    replaced_at INTEGER NOT NULL,
    text_hash TEXT NOT NULL,
    title TEXT NOT NULL,
    body TEXT NOT NULL
  ) STRICT;
  CREATE INDEX earlier_texts_by_article ON earlier_texts (article_id);
  CREATE INDEX earlier_texts_by_text ON earlier_texts (text_hash);

  CREATE VIRTUAL TABLE article_index USING fts5 (title, body, content = '', contentless_delete = 1);
  CREATE TRIGGER unindex_article AFTER DELETE ON articles BEGIN
    DELETE FROM article_index WHERE rowid = old.id;
  END;

  -- Ids are never reused, because reviewed_through relies on their order.
  CREATE TABLE tags (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, key TEXT NOT NULL UNIQUE) STRICT;

  CREATE TABLE decisions (
    article_id INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    tag_id INTEGER NOT NULL REFERENCES tags,
    confirmed INTEGER NOT NULL CHECK (confirmed IN (0, 1)),
    origin TEXT NOT NULL,
    decided_at INTEGER NOT NULL,
    PRIMARY KEY (article_id, tag_id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX decisions_by_tag ON decisions (tag_id, confirmed);

  CREATE TABLE suggestions (
    article_id INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    tag_id INTEGER NOT NULL REFERENCES tags ON DELETE CASCADE,
    confidence REAL NOT NULL,
    model_id TEXT NOT NULL,
    PRIMARY KEY (article_id, tag_id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX suggestions_by_tag ON suggestions (tag_id);

  -- Those that neither a decision nor a review has settled.
  CREATE VIEW open_suggestions AS
    SELECT s.* FROM suggestions s JOIN articles a ON a.id = s.article_id
    WHERE s.tag_id > coalesce(a.reviewed_through, 0)
      AND NOT EXISTS (SELECT 1 FROM decisions d WHERE d.article_id = s.article_id AND d.tag_id = s.tag_id);

  CREATE TABLE models (id TEXT PRIMARY KEY, summary TEXT NOT NULL) STRICT;
  `,
  `
  ALTER TABLE articles ADD COLUMN updated_at INTEGER;
  ALTER TABLE articles ADD COLUMN starred_at INTEGER;
  ALTER TABLE articles ADD COLUMN archived_at INTEGER;
  ALTER TABLE articles ADD COLUMN note TEXT;
  -- When the analyst last decided a tag on it, or reviewed it.
  ALTER TABLE articles ADD COLUMN taught_at INTEGER;
  DROP INDEX articles_by_text;
  CREATE INDEX articles_by_text ON articles (text_hash, external_id);
  CREATE INDEX articles_by_arrival ON articles (source_id, id);
  CREATE INDEX articles_waiting ON articles (source_id) WHERE reviewed_through IS NOT NULL AND split IS NULL;
  CREATE INDEX articles_starred ON articles (id) WHERE starred_at IS NOT NULL;
  CREATE INDEX articles_noted ON articles (id) WHERE note IS NOT NULL;
  CREATE INDEX articles_updated ON articles (id) WHERE updated_at IS NOT NULL;
  CREATE INDEX articles_taught ON articles (taught_at) WHERE taught_at IS NOT NULL;
  -- The order of every list, with all that a filter reads, so that a search need not touch the wide rows.
  CREATE INDEX articles_listed ON articles (
    min(coalesce(published, added_at), added_at) DESC, id,
    published, added_at, source_id, story, reviewed_through, split, read_at, starred_at, archived_at);

  CREATE TABLE article_details (
    article_id INTEGER PRIMARY KEY REFERENCES articles ON DELETE CASCADE,
    author TEXT,
    categories TEXT NOT NULL,
    html TEXT
  ) STRICT;

  -- A mark may outlive its article, whose id is never used again.
  CREATE TABLE story_marks (
    week INTEGER NOT NULL, mark INTEGER NOT NULL, article_id INTEGER NOT NULL,
    PRIMARY KEY (week, mark, article_id)
  ) STRICT, WITHOUT ROWID;

  CREATE INDEX sources_by_name ON sources (name);
  CREATE TABLE feeds (
    source_id INTEGER PRIMARY KEY REFERENCES sources,
    url TEXT NOT NULL UNIQUE,
    -- Before any permanent redirect.
    first_url TEXT NOT NULL,
    site TEXT,
    untitled INTEGER NOT NULL,
    folder TEXT NOT NULL DEFAULT '',
    time_zone TEXT,
    full_text INTEGER NOT NULL DEFAULT 0,
    minutes INTEGER NOT NULL,
    user TEXT,
    password TEXT,
    -- How many items the last full answer had.
    listed INTEGER NOT NULL DEFAULT 0,
    etag TEXT,
    last_modified TEXT,
    checked_at INTEGER,
    succeeded_at INTEGER,
    due_at INTEGER NOT NULL,
    held_until INTEGER,
    offline_since INTEGER,
    failures INTEGER NOT NULL DEFAULT 0,
    error TEXT,
    gap_from INTEGER,
    gap_to INTEGER
  ) STRICT;
  CREATE TABLE pages_due (
    article_id INTEGER PRIMARY KEY REFERENCES articles ON DELETE CASCADE,
    feed_id INTEGER NOT NULL REFERENCES feeds ON DELETE CASCADE,
    attempts INTEGER NOT NULL DEFAULT 0
  ) STRICT;

  -- New articles that have not yet been tagged and matched against the rules, should a crash come in between.
  CREATE TABLE unwelcomed (article_id INTEGER PRIMARY KEY REFERENCES articles ON DELETE CASCADE) STRICT;

  CREATE TABLE watched_folders (path TEXT PRIMARY KEY, error TEXT) STRICT;
  CREATE TABLE watched_files (
    folder TEXT NOT NULL REFERENCES watched_folders ON DELETE CASCADE,
    path TEXT NOT NULL,
    stamp TEXT NOT NULL,
    error TEXT,
    PRIMARY KEY (folder, path)
  ) STRICT;
  `,
  `
  ALTER TABLE tags ADD COLUMN description TEXT NOT NULL DEFAULT '';
  ALTER TABLE tags ADD COLUMN color TEXT;
  ALTER TABLE tags ADD COLUMN group_name TEXT NOT NULL DEFAULT '';
  -- Names that a tag had before a rename or a merge, which files and queries may still use.
  CREATE TABLE former_names (key TEXT PRIMARY KEY, tag_id INTEGER NOT NULL REFERENCES tags ON DELETE CASCADE) STRICT;

  -- The tag that each of a model's labels now stands for. NULL once that tag is deleted.
  CREATE TABLE model_tags (
    model_id TEXT NOT NULL REFERENCES models ON DELETE CASCADE,
    label TEXT NOT NULL,
    tag_id INTEGER REFERENCES tags ON DELETE SET NULL,
    -- How far the analyst has moved the threshold, in logits.
    shift REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (model_id, label)
  ) STRICT;
  INSERT OR IGNORE INTO model_tags (model_id, label, tag_id)
    SELECT m.id, t.name, t.id FROM models m, json_each(m.summary, '$.metrics.labels') l JOIN tags t ON t.name = l.value ->> 'name';

  -- An article's best tags among those that the model does not suggest, for the review queue.
  CREATE TABLE near_misses (
    article_id INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    tag_id INTEGER NOT NULL REFERENCES tags ON DELETE CASCADE,
    confidence REAL NOT NULL,
    PRIMARY KEY (article_id, tag_id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX near_misses_by_tag ON near_misses (tag_id, confidence);
  CREATE INDEX suggestions_by_confidence ON suggestions (confidence);

  -- Suggestions that the analyst has answered. The decisions say how.
  CREATE TABLE answered (
    model_id TEXT NOT NULL,
    tag_id INTEGER NOT NULL REFERENCES tags ON DELETE CASCADE,
    article_id INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    answered_at INTEGER NOT NULL,
    PRIMARY KEY (article_id, tag_id, model_id)
  ) STRICT, WITHOUT ROWID;
  -- Test articles that the analyst has been shown as a model's mistakes.
  CREATE TABLE errors_seen (
    article_id INTEGER PRIMARY KEY REFERENCES articles ON DELETE CASCADE,
    seen_at INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE rules (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    tag_id INTEGER NOT NULL REFERENCES tags ON DELETE CASCADE,
    query TEXT NOT NULL
  ) STRICT;
  CREATE TABLE rule_matches (
    article_id INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    tag_id INTEGER NOT NULL REFERENCES tags ON DELETE CASCADE,
    PRIMARY KEY (article_id, tag_id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX rule_matches_by_tag ON rule_matches (tag_id);

  -- A model's suggestions and rules' matches that neither a decision nor a review has settled. A rule has no confidence.
  DROP VIEW open_suggestions;
  CREATE VIEW open_suggestions AS
    SELECT s.* FROM (
      SELECT article_id, tag_id, confidence, model_id FROM suggestions
      UNION ALL SELECT article_id, tag_id, NULL, NULL FROM rule_matches r
      WHERE NOT EXISTS (SELECT 1 FROM suggestions WHERE article_id = r.article_id AND tag_id = r.tag_id)
    ) s JOIN articles a ON a.id = s.article_id
    WHERE s.tag_id > coalesce(a.reviewed_through, 0)
    AND NOT EXISTS (SELECT 1 FROM decisions d WHERE d.article_id = s.article_id AND d.tag_id = s.tag_id);

  -- Aliases and tickers are JSON lists.
  CREATE TABLE companies (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, aliases TEXT NOT NULL, tickers TEXT NOT NULL
  ) STRICT;
  CREATE TABLE mentions (
    article_id INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    company_id INTEGER NOT NULL REFERENCES companies ON DELETE CASCADE,
    PRIMARY KEY (article_id, company_id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX mentions_by_company ON mentions (company_id);

  CREATE TABLE saved_views (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, query TEXT NOT NULL, notify INTEGER NOT NULL
  ) STRICT;
  CREATE TABLE saved_reports (
    name TEXT PRIMARY KEY,
    query TEXT NOT NULL,
    setup TEXT NOT NULL,
    -- JSON: when it was last written, and the newest article then.
    last_run TEXT
  ) STRICT;
  `,
  [IMPORTS_FORMAT_4, REPORTS_FORMAT_4, FEEDS_FORMAT_4, PIPELINE_FORMAT_4].join(''),
  FORMAT_5,
];
