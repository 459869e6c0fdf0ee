import { statSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { openTokenCache } from '../../../src/main/ml/text/token-cache';
import { tokenize, wordsOf } from '../../../src/main/ml/text/tokenize';
import { readVectorFile } from '../../../src/main/ml/text/vector-file';
import { buildVocabulary, encoder } from '../../../src/main/ml/text/vocabulary';
import { trainWord2Vec } from '../../../src/main/ml/text/word2vec';
import { seededRandom } from '../../../src/shared/random';
import { problem, workspace } from '../../support/workspace';

const words = (body) => wordsOf(tokenize({ title: '', body }));

test('tickers and terms stay whole in mixed text', () => {
  expect(words('股票600519上涨，S&P称其10-K与BRK.B相似')).toEqual(
    expect.arrayContaining(['股票', '600519', '上涨', 's&p', '10-k', 'brk.b']),
  );
  expect(words('Farmer-owned stocks rose 1,750.5 tonnes.')).toEqual([
    'farmer',
    'owned',
    'stocks',
    'rose',
    '1,750.5',
    'tonnes',
  ]);
});

test('width, case and traditional characters are folded', () => {
  expect(words('ＧＤＰ 銀行併購')).toEqual(words('gdp 银行并购'));
});

test('the vocabulary needs five articles in a large library, and one in a small', () => {
  const articles = Array.from({ length: 5000 }, (_, i) => ({
    title: i < 5 ? 'five' : '',
    body: i < 4 ? 'four' : 'common',
  }));
  expect(buildVocabulary(articles, 5).slice(2)).toEqual(['common', 'five']);
  expect(buildVocabulary(articles, 5, ['Four'])).toContain('four');
  expect(buildVocabulary(articles.slice(0, 1), 5)).toContain('four');
});

test('encoding cuts long articles, drops stop words on request, and never gives nothing', () => {
  const vocabulary = buildVocabulary([{ title: '', body: 'the bank' }], 5);
  const read = (body, stopWords) =>
    Array.from(encoder(vocabulary, { maxTokens: 3, stopWords })({ title: '', body }), (id) => vocabulary[id]);
  expect(read('the bank 12 more', 'keep')).toEqual(['the', 'bank', '<number>']);
  expect(read('the bank zebra', 'drop')).toEqual(['bank', '<word>']);
  expect(read('', 'keep')).toEqual(['<word>']);
});

/** Each article draws on one topic of 50 words. */
const topicArticles = (words, random) =>
  Array.from({ length: Math.max(600, words) }, (_, i) =>
    Int32Array.from({ length: 20 }, () => ((i * 50) % words) + Math.floor(random() * 50)),
  );

// The words make one group, and then sixteen.
test.each([100, 1600])('word2vec puts words of one topic together, among %i', async (words) => {
  const random = seededRandom(1);
  const vectors = await trainWord2Vec(topicArticles(words, random), { words, size: 10 }, random, async () => {});
  const cosine = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0) / Math.hypot(...a) / Math.hypot(...b);
  const likeness = vectors.map((vector) => cosine(vectors[0], vector));
  expect(Math.min(...likeness.slice(0, 50))).toBeGreaterThan(Math.max(...likeness.slice(50)));
});

test('word2vec gives the same vectors on any number of cores', async () => {
  async function onCores(cores) {
    vi.resetModules();
    vi.doMock('node:os', () => ({ availableParallelism: () => cores }));
    const { trainWord2Vec: train } = await import('../../../src/main/ml/text/word2vec');
    const random = seededRandom(1);
    return train(topicArticles(1700, random).slice(0, 500), { words: 1700, size: 6 }, random, async () => {});
  }
  const expected = await onCores(1);
  expect([await onCores(3), await onCores(16)]).toEqual([expected, expected]);
  vi.doUnmock('node:os');
});

test('vector files are read with or without a header', async () => {
  const { file } = workspace();
  for (const header of ['', '3 2\n']) {
    const vectors = await readVectorFile(file('v.txt', `${header}Bank 1 2 \r\nbank 9 9\nother 3 4\n`), ['bank', '3']);
    expect([...vectors]).toEqual([['bank', Float32Array.of(1, 2)]]);
  }
  for (const form of [
    file('aligned.txt', 'bank  1  2\n'),
    file('tabs.txt', 'bank\t1\t2\n'),
    file('v.vec.gz', gzipSync('bank 1 2\n')),
  ])
    expect([...(await readVectorFile(form, ['bank']))]).toEqual([['bank', Float32Array.of(1, 2)]]);
  for (const unreadable of [file('bad.gz', 'not gzip'), 'absent.txt', 'absent.gz'])
    await expect(readVectorFile(unreadable, ['bank'])).rejects.toMatchObject(problem('fileUnreadable'));
  await expect(readVectorFile(file('v.txt', 'not vectors'), ['not'])).rejects.toMatchObject(problem('badWordVectors'));
});

test('the token cache is reused, and survives damage', () => {
  const cacheFile = workspace().file('tokens', 'damaged');
  const text = { title: '公司收购', body: 'A deal' };
  const run = () => {
    const cache = openTokenCache(cacheFile);
    const { title, body, source } = cache.tokensOf(text);
    expect({ title, body, source }).toEqual({ ...tokenize(text), source: text });
    cache.save();
    return statSync(cacheFile).ino;
  };
  expect(run()).toBe(run());
});
