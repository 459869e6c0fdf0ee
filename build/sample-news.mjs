// The first steps of every check of an installed Tagwire.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';

const TOPICS = [
  ['earnings', 'profit revenue quarter margin'],
  ['并购', '收购 合并 股权 要约'],
];

/** 90 articles in two languages, of which the last ten have no tag. @param {string} file */
export function writeSampleNews(file) {
  const articles = Array.from({ length: 90 }, (_, i) => {
    const [tag, words] = TOPICS[i % 2] ?? [];
    return JSON.stringify({ id: i, title: `${words} ${i * 7919}`, ...(i < 80 && { labels: [tag] }) });
  });
  writeFileSync(file, articles.join('\n'));
}

/**
 * Imports them, trains a network and tags.
 * @param {(...args: string[]) => any} tagwire runs a command, and gives its JSON
 * @param {string} file
 * @returns {Promise<string>} the backend that trained
 */
export async function assertSampleLearned(tagwire, file) {
  assert.equal((await tagwire('import', file)).added, 90);
  const { backend, metrics } = await tagwire('train', '--model', 'fmlg', '--set', 'epochs=8', '--set', 'batchSize=8');
  assert.ok(metrics.microF1 > 0.9);
  assert.equal((await tagwire('tag')).tagged, 10);
  return backend;
}
