export const PIPELINE_FORMAT_4 = `
  -- Articles that a stage has yet to work on. Those with an import's id wait until that import has ended.
  CREATE TABLE pending (
    stage TEXT NOT NULL,
    import_id TEXT NOT NULL,
    article_id INTEGER NOT NULL,
    -- Rises whenever the work is asked for again, which makes a result that is on its way out of date.
    revision INTEGER NOT NULL DEFAULT 0,
    is_set_aside INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (stage, import_id, article_id)
  ) STRICT, WITHOUT ROWID;

  -- Work on every article up to the cursor, newest first. The scope says what has changed.
  CREATE TABLE sweeps (
    stage TEXT NOT NULL,
    scope TEXT NOT NULL,
    cursor INTEGER NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (stage, scope)
  ) STRICT;

  INSERT INTO pending (stage, import_id, article_id)
    SELECT value, '', article_id FROM json_each('["mentions", "suggestions", "rules"]'), unwelcomed;
  DROP TABLE unwelcomed;

  -- Format 3 could be left with rules half applied, and with the suggestions of two models.
  INSERT INTO sweeps (stage, scope, cursor)
    SELECT DISTINCT 'rules', tag_id, newest FROM rules, (SELECT max(id) AS newest FROM articles) WHERE newest IS NOT NULL;
  INSERT INTO sweeps (stage, scope, cursor)
    SELECT 'suggestions', '', (SELECT max(id) FROM articles) FROM settings WHERE name = 'activeModel' AND EXISTS (
      SELECT 1 FROM suggestions WHERE model_id != value AND NOT (model_id LIKE 'starter-%' AND value LIKE 'starter-%'));
`;
