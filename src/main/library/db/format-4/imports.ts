export const IMPORTS_FORMAT_4 = `
  -- Imports that have begun to write and not yet ended. A kill leaves its row behind.
  CREATE TABLE running_imports (id TEXT PRIMARY KEY) STRICT;

  -- Articles that an import has rows for, but did not add. They count only while that import is running.
  CREATE TABLE held_articles (
    import_id TEXT NOT NULL, article_id INTEGER NOT NULL, PRIMARY KEY (import_id, article_id)
  ) STRICT, WITHOUT ROWID;

  -- Copies that have yet to take on what the analyst did to their story. The other article may be gone.
  CREATE TABLE new_copies (
    article_id INTEGER PRIMARY KEY REFERENCES articles ON DELETE CASCADE,
    copy_of INTEGER NOT NULL
  ) STRICT;

  -- The text that an article's feed (an empty origin) or a watched file last gave for it.
  CREATE TABLE given_texts (
    article_id INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    origin TEXT NOT NULL,
    text_hash TEXT NOT NULL,
    PRIMARY KEY (article_id, origin)
  ) STRICT, WITHOUT ROWID;
  -- A text that was replaced after the last edit made way for the full page.
  INSERT INTO given_texts
    SELECT id, '', coalesce(
      (SELECT e.text_hash FROM earlier_texts e
       WHERE article_id = a.id AND replaced_at > coalesce(a.updated_at, 0) ORDER BY e.rowid LIMIT 1),
      text_hash)
    FROM articles a
    WHERE source_id IN (SELECT source_id FROM feeds UNION SELECT id FROM sources WHERE kind = 'feed');

  -- Feed items that retention has removed, and that their feed must not bring back.
  CREATE TABLE removed_items (
    source_id INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    text_hash TEXT NOT NULL,
    external_id TEXT NOT NULL,
    url TEXT,
    -- When it was removed, or last found in its feed since.
    seen_at INTEGER NOT NULL,
    PRIMARY KEY (source_id, text_hash, external_id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX removed_items_by_age ON removed_items (source_id, seen_at);

  -- Several tags may have had one name. It leads to the one that gave it up last, which has the highest position.
  ALTER TABLE former_names RENAME TO old_former_names;
  CREATE TABLE former_names (
    key TEXT NOT NULL,
    tag_id INTEGER NOT NULL REFERENCES tags ON DELETE CASCADE,
    position INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (key, tag_id)
  ) STRICT;
  INSERT INTO former_names (key, tag_id) SELECT key, tag_id FROM old_former_names;
  DROP TABLE old_former_names;
`;
