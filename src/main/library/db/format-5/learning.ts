export const LEARNING_FORMAT_5 = `
  -- Queries that a tag's suggestions must match, and must not.
  ALTER TABLE tags ADD COLUMN must_match TEXT NOT NULL DEFAULT '';
  ALTER TABLE tags ADD COLUMN must_not_match TEXT NOT NULL DEFAULT '';

  -- A rule suggests a tag or sets a mark.
  CREATE TABLE new_rules (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    tag_id INTEGER REFERENCES tags ON DELETE CASCADE,
    query TEXT NOT NULL,
    mark TEXT CHECK (mark IN ('mute', 'archive', 'star')),
    CHECK ((tag_id IS NULL) != (mark IS NULL))
  ) STRICT;
  INSERT INTO new_rules (id, tag_id, query) SELECT id, tag_id, query FROM rules;
  DROP TABLE rules;
  ALTER TABLE new_rules RENAME TO rules;

  -- The marks that rules have set, and when, so that only those are taken back. The analyst's later word stands.
  CREATE TABLE rule_marks (
    article_id INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    mark TEXT NOT NULL,
    set_at INTEGER NOT NULL,
    PRIMARY KEY (article_id, mark)
  ) STRICT, WITHOUT ROWID;

  -- A model that is in use beside a newer one, or that came from a colleague, was the analyst's choice.
  INSERT INTO settings SELECT 'pinnedModel', m.id FROM settings s JOIN models m ON m.id = s.value
    WHERE s.name = 'activeModel' AND m.summary ->> 'origin' IS NOT 'starter'
      AND (m.summary ->> 'origin' = 'imported' OR m.rowid < (SELECT max(rowid) FROM models));
  INSERT INTO settings SELECT 'learning', 'off'
    WHERE EXISTS (SELECT 1 FROM models) AND NOT EXISTS (SELECT 1 FROM settings WHERE name = 'activeModel');
`;
