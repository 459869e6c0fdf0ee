import fc from 'fast-check';
import { expect, test } from 'vitest';
import { foldsOf } from '../../../src/main/ml/learn/folds';
import { marginsOf, trainSvms } from '../../../src/main/ml/learn/svm';
import { chooseCuts } from '../../../src/main/ml/learn/thresholds';
import { FULL, columnOf, entryOf, highest, largest, rowsOf, stepsOf, transposed } from '../../../src/main/ml/sparse';
import { Lexicon } from '../../../src/main/ml/text/lexicon';
import { forEachTermOfArticle, termsOfName } from '../../../src/main/ml/text/terms';
import { Cell, positivesOf } from '../../../src/shared/examples';
import { seededRandom } from '../../../src/shared/random';
import { corpus } from '../../support/corpus';

function termsOf(body, title = '') {
  const terms = [];
  forEachTermOfArticle({ title, body }, (term) => terms.push(term));
  return terms;
}

test('terms fold width, case, script, plurals and figures, and find a name in running text', () => {
  expect(termsOf('ＯＩＬ Prices 1987 收購')).toEqual(termsOf('oil price 2026 收购'));
  expect(termsOf('oil price')).not.toEqual(termsOf('price oil'));
  for (const [name, text] of [
    ['PalmOil', 'Oils from the palm'],
    ['算力', '国产算力芯片'],
    ['锂', '碳酸锂涨价'],
  ])
    expect(termsOf(text)).toEqual(expect.arrayContaining(termsOfName(name)));
  expect(termsOf('计算，力量')).not.toContain(termsOfName('算力')[0]);
});

test('a lexicon gives an article the same unit vector in training and afterwards', () => {
  const texts = corpus(500);
  const { lexicon, vectors } = Lexicon.learn(texts, ['earnings']);
  const loaded = new Lexicon(lexicon.terms, lexicon.idf);
  texts.forEach((text, i) => {
    expect(loaded.vectorOf(text)).toEqual(vectors[i]);
    expect(Math.hypot(...Array.from(vectors[i], stepsOf)) / FULL).toBeCloseTo(1, 2);
  });
  expect(loaded.vectorOf({ title: '', body: '?!' })).toHaveLength(0);
});

test('sparse rows survive two transposes, and their largest entries are found', () => {
  const row = fc.array(fc.integer({ min: -FULL, max: FULL }), { maxLength: 30 });
  fc.assert(
    fc.property(fc.array(row, { maxLength: 6 }), fc.integer({ min: 1, max: 8 }), (values, most) => {
      const rows = values.map((own) => Int32Array.from(own, (steps, column) => entryOf(column, steps)));
      expect(rowsOf(transposed(rowsOf(transposed(rows, 30)), rows.length))).toEqual(rows);
      for (const [i, own] of values.entries()) {
        const bar = own.map(Math.abs).sort((a, b) => b - a)[most] ?? -1;
        expect(Array.from(largest(rows[i], most), columnOf)).toEqual(
          [...own.keys()].filter((at) => Math.abs(own[at]) > bar),
        );
        const top = [...own.keys()].sort((a, b) => own[b] - own[a]).slice(0, most);
        expect(highest(Float32Array.from(own), most)).toEqual(top);
      }
    }),
    { seed: 1 },
  );
});

test('the SVM kernel nears the optimum for every label, whichever labels share its lanes', () => {
  const [terms, labels, cost, random] = [40, 37, 0.5, seededRandom(1)];
  const articles = Array.from({ length: 200 }, () => {
    const own = [...new Set(Array.from({ length: 4 }, () => Math.floor(terms * random())))];
    const cells = Uint8Array.from({ length: labels }, (_, label) =>
      random() < 0.1 ? Cell.undecided : Number(own.includes(label)),
    );
    const vector = Int32Array.from(own, (term) => entryOf(term, FULL / Math.sqrt(own.length)));
    return { own, vector, cells, positives: positivesOf(cells) };
  });
  const svms = trainSvms({ articles, labels, terms, cost, balance: 0, seed: 1 });
  const margins = articles.map(({ vector }) => marginsOf(svms, vector, new Float32Array(labels)));

  for (const label of [0, 15, 16, 36]) {
    const weights = new Float64Array(terms);
    const marginOf = ({ own }) => own.reduce((sum, term) => sum + weights[term] / Math.sqrt(own.length), -1);
    for (let step = 0; step < 300; step++) {
      const gradient = weights.slice();
      for (const article of articles.filter(({ cells }) => cells[label] !== Cell.undecided)) {
        const side = 2 * article.cells[label] - 1;
        const pull = 2 * cost * side * Math.max(0, 1 - side * marginOf(article));
        for (const term of article.own) gradient[term] -= pull / Math.sqrt(article.own.length);
      }
      gradient.forEach((slope, term) => (weights[term] -= 0.04 * slope));
    }
    const errors = articles.map((article, i) => Math.abs(marginOf(article) - margins[i][label]));
    expect(Math.max(...errors)).toBeLessThan(0.1);
  }
});

test('folds are stretches that keep a story together, unless the articles are sorted by tag', () => {
  const articles = (tagOf) => Array.from({ length: 600 }, (_, i) => ({ story: i % 590, positives: [tagOf(i)] }));
  const inTime = foldsOf(
    articles((i) => i % 7),
    5,
    7,
  );
  expect([inTime[0], inTime[300], inTime[589], inTime[595]]).toEqual([0, 2, 4, 0]);
  const byTag = articles((i) => Math.floor(i / 100));
  expect(new Set(foldsOf(byTag, 5, 6).slice(0, 100)).size).toBe(5);
  const heldOut = foldsOf(byTag, 1, 6, 0.1).flatMap((fold, i) => (fold === 0 ? byTag[i].positives : []));
  expect(new Set(heldOut).size).toBe(6);
  expect(heldOut.length / 600).toBeCloseTo(0.1, 1);
});

test('the cut of a rare label hardly depends on which few articles were held out', () => {
  const counts = [2000, 800, 300, 100, 30, 10, 2];
  const rarest = Array.from({ length: 8 }, (_, seed) => {
    const random = seededRandom(seed);
    const examples = Array.from({ length: 300 }, () => ({
      cells: Uint8Array.from(counts, (count) => random() < count / 4000),
    }));
    const logits = examples.map(({ cells }) =>
      Float32Array.from(cells, (cell) => 4 * cell - 2 + 4 * (random() - random())),
    );
    const cuts = chooseCuts({ examples, logits }, counts);
    return cuts.at(-1);
  });
  expect(Math.max(...rarest) - Math.min(...rarest)).toBeLessThan(1);
});
