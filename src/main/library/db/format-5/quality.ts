export const QUALITY_FORMAT_5 = `
  -- JSON: the ids of the article's tags when it was shown.
  ALTER TABLE errors_seen ADD COLUMN tags TEXT NOT NULL DEFAULT '[]';
  UPDATE errors_seen SET tags = (
    SELECT json_group_array(tag_id) FROM decisions d
    WHERE d.article_id = errors_seen.article_id AND confirmed = (decided_at < seen_at));

  -- Stories that were drawn at random to measure a tag. The decisions say how they were answered.
  CREATE TABLE spot_checks (
    tag_id INTEGER NOT NULL REFERENCES tags ON DELETE CASCADE,
    article_id INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    suggested INTEGER NOT NULL,
    -- How many near misses there were to draw from, for each suggestion.
    reach REAL NOT NULL,
    -- The model, its threshold and the tag's examples then.
    model_id TEXT NOT NULL,
    shift REAL NOT NULL,
    examples INTEGER NOT NULL,
    drawn_at INTEGER NOT NULL,
    PRIMARY KEY (tag_id, article_id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX spot_checks_by_article ON spot_checks (article_id);

  -- A tag's F1 under whichever model was in use. It outlasts the models.
  CREATE TABLE tag_history (
    tag_id INTEGER NOT NULL REFERENCES tags ON DELETE CASCADE,
    measured_at INTEGER NOT NULL,
    examples INTEGER NOT NULL,
    f1 REAL NOT NULL,
    low REAL NOT NULL,
    high REAL NOT NULL,
    PRIMARY KEY (tag_id, measured_at)
  ) STRICT, WITHOUT ROWID;
  INSERT OR IGNORE INTO tag_history
    SELECT tag_id, CAST(1000 * unixepoch(summary ->> 'createdAt', 'subsec') AS INTEGER),
      l.value ->> 'trainCount', l.value ->> 'f1', l.value ->> '$.f1Interval[0]', l.value ->> '$.f1Interval[1]'
    FROM models m, json_each(m.summary, '$.metrics.labels') l
    JOIN model_tags ON model_id = m.id AND label = l.value ->> 'name'
    WHERE summary ->> 'origin' IS NULL AND tag_id IS NOT NULL AND l.value ->> 'support' >= 5;
`;
