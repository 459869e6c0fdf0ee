import fc from 'fast-check';
import { expect, test } from 'vitest';
import { liftOf } from '../../../src/main/engine/ranker/general/lift';
import { generalLabels, learnBeside } from '../../../src/main/engine/ranker/join';
import { joinedScorer } from '../../../src/main/engine/ranker/joined-scorer';
import { LazyTokens } from '../../../src/main/ml/text/tokenize';
import { wordVectors } from '../../../src/main/ml/text/word-vectors';
import { topicsIn } from '../../../src/shared/desks';
import { Cell } from '../../../src/shared/examples';
import { TOPIC_NAMES, f1Of, news } from '../../support/news';

/** For each tag, the ids of the new articles that it is suggested on. `decide` gives an article's cell for a tag. */
async function suggestions({
  library,
  fresh,
  labels = TOPIC_NAMES,
  descriptions,
  decide = () => Cell.undecided,
  reviewed = 0,
}) {
  const examples = library.map((article, key) => ({
    ...article,
    key,
    story: key,
    isReviewed: key < reviewed,
    cells: Uint8Array.from(labels, (tag) =>
      key < reviewed ? Number(article.topic === tag) : decide(article, tag, key),
    ),
  }));
  const isDecided = ({ cells }) => cells.some((cell) => cell !== Cell.undecided);
  const dataset = {
    labels,
    descriptions,
    train: examples.filter(isDecided),
    valid: [],
    unlabelled: examples.filter((own) => !isDecided(own)),
  };
  const shares = labels.map(() => 0);
  const { parameters, form } = learnBeside(dataset, generalLabels(dataset, shares)).joinedWith(
    undefined,
    labels.map(() => -1),
    shares,
  );
  const logits = await (await joinedScorer(parameters)).score(fresh.map((article) => new LazyTokens(article)));
  return form.labels.map(({ cut }, label) => fresh.filter((_, i) => logits[i][label] >= cut).map(({ id }) => id));
}

const [english, chinese] = ['en', 'zh'].map((language) => ({
  library: news(300, { language }),
  fresh: news(200, { language, seed: 2 }),
}));
const examplesOf = (count) => (article, tag, key) =>
  article.topic === tag && key < 10 * count ? Cell.positive : Cell.undecided;

test.each([
  ['tariffs', '关税'],
  ['computing power', '算力'],
  ['EBITDA', '营业利润'],
  ['earthquake', '地震'],
])('the word vectors put %s beside %s', (word, translation) => {
  const [own, same, other] = [word, translation, '足球'].map((title) => wordVectors().vectorOf({ title, body: '' }));
  const cosine = (vector) => own.reduce((sum, value, i) => sum + value * vector[i], 0);
  expect(cosine(same)).toBeGreaterThan(0.8);
  expect(cosine(other)).toBeLessThan(0.3);
});

test.each([
  ['English', english, TOPIC_NAMES],
  ['English', english, ['黄金', '地震', '业绩', '航运']],
  ['Chinese', chinese, TOPIC_NAMES],
  ['Chinese', chinese, ['黄金', '地震', '业绩', '航运']],
])('a name alone finds its %s stories (%#)', async (_, { library, fresh }, labels) => {
  const found = await suggestions({ library, fresh, labels });
  const scores = TOPIC_NAMES.map((topic, label) => f1Of(found[label], fresh, topic));
  expect(scores.reduce((a, b) => a + b) / scores.length).toBeGreaterThan(0.7);
});

test('a name works in an empty library, and one that the news never meets gets next to nothing', async () => {
  const [earthquakes] = await suggestions({ library: [], fresh: english.fresh, labels: ['Earthquakes'] });
  expect(f1Of(earthquakes, english.fresh, 'Earthquakes')).toBeGreaterThan(0.6);
  const [, absent] = await suggestions({ ...english, labels: ['Gold', 'Mortgage fraud'] });
  expect(absent.length).toBeLessThan(5);
});

test('a description, or examples in the other language, teach a tag whose name says nothing', async () => {
  const labels = ['Desk 7'];
  const score = async (options) =>
    f1Of((await suggestions({ ...chinese, labels, ...options }))[0], chinese.fresh, 'Shipping');
  expect(await score()).toBeLessThan(0.3);
  expect(await score({ descriptions: ['tankers, freight, ports'] })).toBeGreaterThan(0.6);
  const decide = ({ id, topic }) => (id.startsWith('en') && topic === 'Shipping' ? Cell.positive : Cell.undecided);
  expect(await score({ library: [...english.library.slice(0, 100), ...chinese.library], decide })).toBeGreaterThan(0.6);
});

const actions = fc.array(
  fc.record({
    tag: fc.constantFrom(...TOPIC_NAMES),
    kind: fc.constantFrom('add', 'add', 'reject'),
    on: fc.constantFrom(...TOPIC_NAMES, undefined),
    count: fc.constantFrom(1, 2, 5, 30),
  }),
  { maxLength: 6 },
);

/** The analyst adds a tag only where it belongs, and may reject it anywhere else. */
const deciding = (steps) => (article, tag, key) => {
  const own = steps.filter((step) => step.tag === tag && key < 10 * step.count);
  if (article.topic === tag) return own.some(({ kind }) => kind === 'add') ? Cell.positive : Cell.undecided;
  return own.some(({ kind, on }) => kind === 'reject' && on === article.topic) ? Cell.negative : Cell.undecided;
};

test('no tag is suggested on far more stories than have it, whatever the analyst has done', () =>
  fc.assert(
    fc.asyncProperty(
      actions,
      fc.constantFrom(0, 0, 1, 3, 20),
      fc.constantFrom(english, chinese),
      async (steps, reviewed, language) => {
        // Each tag belongs on 20 of the new stories.
        for (const found of await suggestions({ ...language, decide: deciding(steps), reviewed }))
          expect(found.length).toBeLessThanOrEqual(40);
      },
    ),
    { seed: 1, numRuns: 20 },
  ));

test('rejecting one tag changes no other tag’s suggestions', () =>
  fc.assert(
    fc.asyncProperty(fc.constantFrom(0, 3), fc.constantFrom(...TOPIC_NAMES.slice(1), undefined), async (count, on) => {
      const decide = examplesOf(count);
      const rejecting = (article, tag, key) =>
        tag === 'Gold' && article.topic === on ? Cell.negative : decide(article, tag, key);
      const [before, after] = [
        await suggestions({ ...chinese, decide }),
        await suggestions({ ...chinese, decide: rejecting }),
      ];
      expect(after.slice(1)).toEqual(before.slice(1));
    }),
    { seed: 1, numRuns: 4 },
  ));

test('the analyst’s own list is read however it is written', () => {
  expect(
    topicsIn(
      '1. Data centres: servers, cooling\r\n\n- Uranium\n算力：液冷、机房\n黄金、原油, 10:30 fixing\nC#\tlanguage',
    ),
  ).toEqual([
    { name: 'Data centres', description: 'servers, cooling' },
    { name: 'Uranium', description: '' },
    { name: '算力', description: '液冷、机房' },
    ...['黄金', '原油', '10:30 fixing'].map((name) => ({ name, description: '' })),
    { name: 'C#', description: 'language' },
  ]);
});

test('a tag is lifted while its likeliest stories were all confirmed, and not by a few examples or by reviews', () => {
  const answers = (letters, isReviewed = false) =>
    Array.from(letters.padEnd(200, '.'), (letter) => ({
      cell: { y: Cell.positive, n: Cell.negative, '.': Cell.undecided }[letter],
      isReviewed,
    }));
  const page = 'y'.repeat(20);
  expect(liftOf(answers(page))).toBeGreaterThan(1);
  expect(liftOf(answers('y.'.repeat(20)))).toBe(liftOf(answers(page)));
  expect(liftOf(answers(`${page}..n`))).toBeLessThan(liftOf(answers(page)));
  expect(liftOf(answers(`${page.padEnd(100, '.')}nnnnnnnn`))).toBe(liftOf(answers(page)));
  for (const unlifted of [
    answers(`${page}nynynn`),
    answers('y'.repeat(12)),
    answers('y......'.repeat(28)),
    answers(page, true),
  ])
    expect(liftOf(unlifted)).toBe(0);
});

test('confirming a whole page of likely stories loses none of the right suggestions', async () => {
  const [library, fresh] = [news(900), news(400, { seed: 2 })];
  const before = await suggestions({ library, fresh: library });
  const pages = TOPIC_NAMES.map((topic, label) =>
    library.filter((article) => article.topic === topic && before[label].includes(article.id)).slice(0, 20),
  );
  const decide = (article, tag) => (pages[TOPIC_NAMES.indexOf(tag)].includes(article) ? Cell.positive : Cell.undecided);
  const [named, taught] = [await suggestions({ library, fresh }), await suggestions({ library, fresh, decide })];
  TOPIC_NAMES.forEach((topic, label) => {
    const right = (found) => fresh.filter((own) => own.topic === topic && found[label].includes(own.id)).length;
    expect(right(taught)).toBeGreaterThanOrEqual(right(named));
  });
});
