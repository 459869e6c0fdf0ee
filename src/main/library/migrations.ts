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
];
