export const TRIAGE_FORMAT_5 = `
  -- Tags that an article's review said nothing about, though the library had them. A decision overrides a row here.
  CREATE TABLE undecided (
    article_id INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    tag_id INTEGER NOT NULL REFERENCES tags ON DELETE CASCADE,
    PRIMARY KEY (article_id, tag_id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX undecided_by_tag ON undecided (tag_id);

  -- A rule's match stands over a model's guess. A guess that a review has passed over is not raised again.
  DROP VIEW open_suggestions;
  CREATE VIEW open_suggestions AS
    SELECT s.* FROM (
      SELECT article_id, tag_id, confidence, model_id FROM suggestions m
      WHERE confidence >= 0.5 OR NOT EXISTS (SELECT 1 FROM rule_matches WHERE article_id = m.article_id AND tag_id = m.tag_id)
      UNION ALL SELECT article_id, tag_id, NULL, NULL FROM rule_matches r
      WHERE NOT EXISTS (SELECT 1 FROM suggestions WHERE article_id = r.article_id AND tag_id = r.tag_id AND confidence >= 0.5)
    ) s JOIN articles a ON a.id = s.article_id
    WHERE (s.tag_id > coalesce(a.reviewed_through, 0) OR coalesce(s.confidence, 1) >= 0.5
      AND EXISTS (SELECT 1 FROM undecided u WHERE u.article_id = s.article_id AND u.tag_id = s.tag_id))
    AND NOT EXISTS (SELECT 1 FROM decisions d WHERE d.article_id = s.article_id AND d.tag_id = s.tag_id);
`;
