export const SOURCES_FORMAT_5 = `
  -- Stars and archive marks that a file has given. The same file again must not bring back one that the analyst removed.
  CREATE TABLE given_marks (
    article_id INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    mark TEXT NOT NULL,
    given_at INTEGER NOT NULL,
    PRIMARY KEY (article_id, mark)
  ) STRICT, WITHOUT ROWID;
`;
