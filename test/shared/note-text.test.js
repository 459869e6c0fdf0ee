import fc from 'fast-check';
import { expect, test } from 'vitest';
import { factsOf, isSameSubject } from '../../src/main/report/note/facts';
import { moveByOne } from '../../src/shared/note-order';
import { sentencesIn } from '../../src/shared/sentences';

test.each([
  [['Lee R. Raymond met the U.S. Treasury on Jan. 5.', 'Mr. Baker was there.'], ' '],
  [['It sold them in the U.S.', 'The price was 3.5 mln.'], ' '],
  [['某公司(600111.SH)发布《为什么？解读》《好！》《三》等文。', '“很好。我们满意。”', '他说。'], ''],
  [['Shr 1.37 dlrs vs 1.19', 'Net 101.8 mln vs 92.3 mln'], '\n    '],
])('%j are the sentences', (sentences, between) => {
  expect(sentencesIn(sentences.join(between))).toEqual(sentences);
});

test('a line that was only wrapped does not end a sentence', () => {
  expect(sentencesIn('Finance Minister Kiichi\nMiyazawa said the U.S.\nTreasury agreed.\n    He left.')).toEqual([
    'Finance Minister Kiichi Miyazawa said the U.S. Treasury agreed.',
    'He left.',
  ]);
});

const PARTS = [
  'Oil rose 3.5 pct',
  ' in the U.S.',
  '. ',
  '。',
  '，',
  '净利润增长12%',
  '公司公告',
  '\n',
  ' He said so',
  '“',
  '”',
];
const text = fc.array(fc.constantFrom(...PARTS), { maxLength: 60, size: 'max' }).map((parts) => parts.join(''));
const bare = (own) => own.replaceAll(/\s/g, '');

test('splitting loses nothing, and facts are only ever the source’s words', () => {
  fc.assert(
    fc.property(text, text, (body, other) => {
      expect(bare(sentencesIn(body).join(''))).toBe(bare(body));
      const { facts } = factsOf('A headline', [
        { title: '', body },
        { title: '', body: other },
      ]);
      for (const piece of facts.split(/[。.\n…“”]/))
        expect(
          [body, other].some((source) => bare(source).includes(bare(piece))),
          piece,
        ).toBe(true);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('facts skip what the headline says, and another flash’s older figure', () => {
  const headline = 'Quake toll rises to 12';
  const flashes = [
    { title: headline, body: 'Quake toll rises to 12.' },
    { title: '', body: 'Quake toll rises to 5.' },
    { title: '', body: 'Power is out in 40 villages, the grid operator said.\n Reuter' },
  ];
  expect(factsOf(headline, flashes)).toEqual({
    facts: 'Power is out in 40 villages, the grid operator said.',
    used: [2],
  });
});

test('other outlets’ headlines are no facts, but the same wire’s further figures are', () => {
  const headline = 'Quillmere to buy Harrowfen';
  const flashes = [
    { source: 'Wire', title: headline },
    { source: 'Post', title: 'Merger worth $40 million creates the biggest banana firm in the world' },
    { source: 'Wire', title: 'Merger creates the biggest banana firm in the world' },
    { source: 'Wire', title: 'Deal is worth 40 million dollars, or 12 dollars a share' },
  ].map((flash) => ({ ...flash, body: '' }));
  expect(factsOf(headline, flashes.slice(0, 3))).toEqual({ facts: '', used: [] });
  expect(factsOf(headline, flashes).used).toEqual([3]);
});

test('one price’s moves are one subject, and two companies’ results are not', () => {
  expect(isSameSubject('现货黄金日内涨幅扩大至1%', '现货黄金日内涨幅达3%')).toBe(true);
  expect(isSameSubject('霁禾科技：上半年净利润同比增长8%', '澜川电子：上半年净利润同比增长9%')).toBe(false);
  expect(isSameSubject('Quillmere first quarter profit rises', 'Harrowfen first quarter profit rises')).toBe(false);
});

test('an event moves past one item, and a section past a whole section', () => {
  const items = ['event', 'section', 'event', 'section', 'event'].map((kind, id) => ({ id, kind }));
  expect([moveByOne(items, 0, 1), moveByOne(items, 1, 1), moveByOne(items, 3, -1), moveByOne(items, 1, -1)]).toEqual([
    { items: [0], before: 2 },
    { items: [1, 2], before: undefined },
    { items: [3, 4], before: 1 },
    undefined,
  ]);
});
