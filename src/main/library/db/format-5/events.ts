export const EVENTS_FORMAT_5 = `
  -- Every article is in one event, which goes by the key of one of its articles.
  CREATE TABLE article_events (
    article_id INTEGER PRIMARY KEY REFERENCES articles ON DELETE CASCADE,
    event INTEGER NOT NULL,
    -- The article with the highest rank, and then the lowest key, gives the event its headline.
    headline_rank INTEGER NOT NULL DEFAULT 0,
    -- Whether the analyst put it there, by a split or a join. The pipeline never moves it then.
    is_chosen INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  INSERT INTO article_events (article_id, event)
    SELECT id, min(id) OVER (PARTITION BY story) FROM articles INDEXED BY articles_by_story ORDER BY id;
  CREATE INDEX article_events_by_event ON article_events (event);

  -- A copy begins in its story's event, and any other article in one of its own.
  CREATE TRIGGER begin_event AFTER INSERT ON articles BEGIN
    INSERT INTO article_events (article_id, event) VALUES (new.id, coalesce(
      (SELECT event FROM articles copy CROSS JOIN article_events ON article_id = copy.id WHERE copy.story = new.story LIMIT 1),
      new.id));
  END;

  -- The analyst asked for less like these.
  CREATE TABLE lowered_articles (
    article_id INTEGER PRIMARY KEY REFERENCES articles ON DELETE CASCADE,
    lowered_at INTEGER NOT NULL
  ) STRICT;

  -- The article's time, for a stage that works in order of time.
  ALTER TABLE pending ADD COLUMN time INTEGER;
  CREATE INDEX pending_by_time ON pending (stage, import_id, time) WHERE time IS NOT NULL;

  INSERT INTO sweeps (stage, scope, cursor) SELECT 'events', '', id FROM articles ORDER BY id DESC LIMIT 1;
`;
