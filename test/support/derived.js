import Database from 'better-sqlite3';
import { join } from 'node:path';

function withDatabase(folder, work) {
  const db = new Database(join(folder, 'library.sqlite'), { timeout: 30_000 });
  try {
    return work(db);
  } finally {
    db.close();
  }
}

/** All that the pipeline has worked out. Scores that a review has settled are never shown, and may be kept or not. */
export const derivedData = (folder) =>
  withDatabase(folder, (db) => {
    const rows = (sql) => db.prepare(`${sql} ORDER BY 1, 2`).raw().all();
    const unsettled = 'JOIN articles a ON a.id = article_id WHERE tag_id > coalesce(reviewed_through, 0)';
    return {
      suggestions: rows(`SELECT article_id, tag_id, confidence, model_id FROM suggestions ${unsettled}`),
      nearMisses: rows(`SELECT article_id, tag_id, confidence FROM near_misses ${unsettled}`),
      ruleMatches: rows('SELECT article_id, tag_id FROM rule_matches'),
      mentions: rows('SELECT article_id, company_id FROM mentions'),
      queued: rows('SELECT stage, article_id FROM pending UNION ALL SELECT stage, cursor FROM sweeps'),
    };
  });

/** Throws it all away, and queues every article as though it had just come. */
export const discardDerivedData = (folder) =>
  withDatabase(folder, (db) =>
    db.exec(`
      DELETE FROM suggestions; DELETE FROM near_misses; DELETE FROM rule_matches; DELETE FROM mentions;
      INSERT INTO pending (stage, import_id, article_id)
        SELECT value, '', a.id FROM json_each('["mentions", "suggestions", "rules"]'), articles a`),
  );
