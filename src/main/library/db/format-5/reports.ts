export const REPORTS_FORMAT_5 = `
  -- The newest is in use. A sent note keeps the one that it went out with.
  CREATE TABLE note_templates (id INTEGER PRIMARY KEY AUTOINCREMENT, template TEXT NOT NULL) STRICT;

  CREATE TABLE notes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    title TEXT NOT NULL,
    summary TEXT NOT NULL DEFAULT '',
    language TEXT NOT NULL,
    -- Of the notes that are not sent, the one opened last is the draft.
    opened_at INTEGER NOT NULL,
    sent_at INTEGER,
    template_id INTEGER REFERENCES note_templates ON DELETE SET NULL
  ) STRICT;

  -- A section's heading, or an event. An event's words are copied here, so that they outlast its articles.
  CREATE TABLE note_items (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    note_id INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE,
    position REAL NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('section', 'event')),
    headline TEXT NOT NULL,
    facts TEXT NOT NULL DEFAULT '',
    view TEXT NOT NULL DEFAULT '',
    -- A JSON list of passages, each with its source.
    quotes TEXT NOT NULL DEFAULT '[]',
    source TEXT NOT NULL DEFAULT '',
    url TEXT,
    published INTEGER,
    -- The article that it was taken from. It is no foreign key, so that undo still works when that is gone.
    article_id INTEGER,
    -- Whether the analyst added it, and not a first draft.
    chosen INTEGER NOT NULL DEFAULT 1
  ) STRICT;
  CREATE INDEX note_items_in_order ON note_items (note_id, position);

  -- The articles that an item's event had when it was added.
  CREATE TABLE note_articles (
    article_id INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    item_id INTEGER NOT NULL REFERENCES note_items ON DELETE CASCADE,
    PRIMARY KEY (article_id, item_id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX note_articles_by_item ON note_articles (item_id);

  -- What priority learns from. A first draft's picks are priority's own, so they count only once they are sent.
  CREATE VIEW noted_articles AS
    SELECT link.article_id FROM note_articles link JOIN note_items i ON i.id = item_id JOIN notes n ON n.id = note_id
    WHERE i.chosen OR n.sent_at IS NOT NULL;

  CREATE TABLE highlights (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    article_id INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    text TEXT NOT NULL,
    UNIQUE (article_id, text)
  ) STRICT;
`;
