import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { releasedLibrary } from '../../support/released-library';

test.each([3, 4])('a library of format %i keeps its tags’ scores and its corrections', async (format) => {
  const { api, inside } = releasedLibrary(format);
  const db = new Database(inside('library.sqlite'));
  const [same, changed] = db
    .prepare("SELECT id FROM articles JOIN decisions ON article_id = id WHERE split = 'test' GROUP BY id")
    .pluck()
    .all();
  const later = Date.now() + 1000;
  for (const key of [same, changed]) {
    db.prepare('INSERT INTO errors_seen VALUES (?, ?)').run(key, later);
    db.prepare('UPDATE articles SET taught_at = ? WHERE id = ?').run(later + 1, key);
  }
  db.prepare('UPDATE decisions SET confirmed = 0, decided_at = ? WHERE article_id = ?').run(later + 1, changed);
  db.close();

  const [{ id, metrics, createdAt }] = await api.models({});
  const { f1, trainCount } = metrics.labels[0];
  const [{ name }] = (await api.estimateQuality({ model: id })).tagEstimates;
  expect((await api.tagHistory({ tag: name })).scores).toContainEqual(
    expect.objectContaining({ at: Date.parse(createdAt), examples: trainCount, f1 }),
  );
  expect(await api.evaluate({ model: id })).toMatchObject({ correctedTestArticles: 1, estimate: { measuredTags: 3 } });

  // As a colleague's file, the same model has only its fingerprints to know its articles by.
  const { stories } = await api.estimateQuality({ model: inside('models', `${id}.tagwire`) });
  expect(stories).toEqual({ test: metrics.articles, heldOut: 0, later: 0 });
});
