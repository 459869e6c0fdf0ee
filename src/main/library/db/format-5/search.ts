/** Articles are summed up in blocks of 2 to this power, by their keys. */
export const BLOCK_BITS = 11;

const restamp = (id: string) => `UPDATE article_blocks SET stamp = random() WHERE block = ${id} >> ${BLOCK_BITS};`;

const onChanges = (table: string, body: (row: string) => string) => `
  CREATE TRIGGER stamp_${table}_insert AFTER INSERT ON ${table} BEGIN ${body('new')} END;
  CREATE TRIGGER stamp_${table}_update AFTER UPDATE ON ${table} BEGIN ${body('new')} END;
  CREATE TRIGGER stamp_${table}_delete AFTER DELETE ON ${table} BEGIN ${body('old')} END;`;

const NOTES_CHANGED = "UPDATE stamps SET stamp = random() WHERE name = 'notes';";

export const SEARCH_FORMAT_5 = `
  CREATE INDEX articles_by_added ON articles (added_at);

  -- A JSON list of phrases in which the company's name does not stand for it.
  ALTER TABLE companies ADD COLUMN dismissed_phrases TEXT NOT NULL DEFAULT '[]';
  -- The analyst says that this article's story is not about the company.
  CREATE TABLE dismissed_mentions (
    article_id INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    company_id INTEGER NOT NULL REFERENCES companies ON DELETE CASCADE,
    PRIMARY KEY (article_id, company_id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX dismissed_mentions_by_company ON dismissed_mentions (company_id);

  -- A stamp changes with what it stands for, so that a cache can tell that it is out of date. It is random, because a
  -- counter would come back to the same number after a rollback or a restore.
  CREATE TABLE stamps (name TEXT PRIMARY KEY, stamp INTEGER NOT NULL) STRICT;
  INSERT INTO stamps VALUES ('companies', random()), ('notes', random());
  ${onChanges('companies', () => "UPDATE stamps SET stamp = random() WHERE name = 'companies';")}
  CREATE TRIGGER stamp_notes_insert AFTER INSERT ON articles WHEN new.note IS NOT NULL BEGIN ${NOTES_CHANGED} END;
  CREATE TRIGGER stamp_notes_update AFTER UPDATE OF note ON articles WHEN new.note IS NOT old.note BEGIN ${NOTES_CHANGED} END;

  CREATE TABLE article_blocks (block INTEGER PRIMARY KEY, stamp INTEGER NOT NULL) STRICT;
  INSERT INTO article_blocks SELECT id >> ${BLOCK_BITS}, random() FROM articles INDEXED BY articles_by_added GROUP BY 1;
  CREATE TRIGGER begin_block AFTER INSERT ON articles
  WHEN NOT EXISTS (SELECT 1 FROM article_blocks WHERE block = new.id >> ${BLOCK_BITS})
  BEGIN INSERT INTO article_blocks VALUES (new.id >> ${BLOCK_BITS}, random()); END;
  ${onChanges('articles', (row) => restamp(`${row}.id`))}
  ${['decisions', 'undecided', 'suggestions', 'rule_matches', 'mentions', 'article_events']
    .map((table) => onChanges(table, (row) => restamp(`${row}.article_id`)))
    .join('')}

  -- Words now match their other forms unless they are quoted, and a rule must go on tagging what it did.
  UPDATE rules SET query = with_words_quoted(query, (SELECT coalesce(group_concat(name || aliases), '') FROM companies));

  INSERT OR REPLACE INTO article_index (rowid, title, body)
    SELECT id, indexed_text(title), indexed_text(body) FROM articles WHERE has_hidden(title) OR has_hidden(body);
  INSERT OR REPLACE INTO sweeps (stage, scope, cursor)
    SELECT 'mentions', '', id FROM articles WHERE EXISTS (SELECT 1 FROM companies) ORDER BY id DESC LIMIT 1;
  INSERT OR REPLACE INTO sweeps (stage, scope, cursor)
    SELECT DISTINCT 'rules', tag_id, newest FROM rules, (SELECT max(id) AS newest FROM articles) WHERE newest IS NOT NULL;
`;
