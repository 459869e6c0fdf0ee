export const SOURCES_FORMAT_5 = `
  -- Stars and archive marks that a file has given. The same file again must not bring back one that the analyst removed.
  CREATE TABLE given_marks (
    article_id INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    mark TEXT NOT NULL,
    given_at INTEGER NOT NULL,
    PRIMARY KEY (article_id, mark)
  ) STRICT, WITHOUT ROWID;

  -- How the analyst had a table read, for the next one with the same columns.
  CREATE TABLE remembered_tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    columns_key TEXT NOT NULL,
    -- What the names of a daily file have in common.
    series TEXT NOT NULL,
    file_name TEXT NOT NULL,
    choices TEXT NOT NULL,
    UNIQUE (columns_key, series)
  ) STRICT;
`;
