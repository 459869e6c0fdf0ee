import fc from 'fast-check';
import { expect, test } from 'vitest';
import { factsOf } from '../../src/main/report/note/facts';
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
      const flashes = [body, other].map((own) => ({ title: 'A headline', body: own }));
      const { facts } = factsOf(flashes[0], flashes);
      for (const piece of facts.split(/[。.\n…“”]/))
        expect(
          [body, other].some((source) => bare(source).includes(bare(piece))),
          piece,
        ).toBe(true);
    }),
    { seed: 1, numRuns: 200 },
  );
});

const factsUnder = (...texts) => {
  const flashes = texts.map(([title, body = '']) => ({ title, body }));
  return factsOf(flashes[0], flashes).facts;
};

test('facts skip what the headline says, and another flash’s older figure', () => {
  expect(
    factsUnder(
      ['Quake toll rises to 12', 'Quake toll rises to 12.'],
      ['', 'Quake toll rises to 5. Rescuers expect to find no more victims.'],
      ['', 'Quake toll rises to 12. Power is out in 40 villages, the grid operator said.\n Reuter'],
    ),
  ).toBe('Power is out in 40 villages, the grid operator said.');
});

test.each([
  [
    'MINISTRY ESTIMATES 2025/26 NORVIK GRAIN IMPORTS 26.0 MLN TONNES VS 23.0 IN FEB',
    ['MINISTRY ESTIMATES GRAIN CROP', 'The ministry estimated the 2025/26 Halden grain crop at 17.3 mln tonnes.'],
    [
      'MINISTRY LIFTS GRAIN IMPORT ESTIMATE',
      'Officials now expect Norvik to buy 26 mln tonnes abroad, against 23 mln.',
    ],
  ],
  [
    'BOARD REJECTS ALL WHEAT EXPORT OFFERS AT WEEKLY TENDER',
    ['BOARD DETAILS BARLEY TENDER', 'The board allowed the export of 33,500 tonnes of barley at its tender.'],
    [
      'BOARD REJECTS WHEAT BIDS',
      'The cereal committee turned down every export bid at its weekly tender, dealers said.',
    ],
  ],
  [
    'BANK SETS TWO BILLION DLR REPURCHASE',
    ['BANK SETS REPURCHASE', 'It entered the market at noon to arrange 2.5 billion dlrs of agreements.'],
    ['BANK SETS REPURCHASE', 'It entered the market at dawn to arrange 2 billion dlrs of agreements.'],
  ],
  [
    '农业部预计北湾小麦进口2600万吨',
    ['农业部预计北湾马铃薯产量', '农业部预计，北湾马铃薯产量为278万吨，高于上月。'],
    ['农业部上调进口预估', '农业部预计北湾小麦进口2600万吨，原因是主产区持续干旱、库存降至十年低点。'],
  ],
  [
    '北湾港暂停集装箱装卸作业',
    ['北湾港客运航线恢复', '北湾港客运航线今日恢复，首班船已经开出。'],
    ['北湾港停工', '受持续大雾和强风天气影响，北湾港暂停集装箱装卸作业，预计明晨恢复。'],
  ],
])('%s takes its facts from the story that tells it, or has none', (headline, other, own) => {
  expect(factsUnder([headline], other, own, other)).toBe(own[1]);
  expect(factsUnder([headline], other)).toBe('');
});

test('other headlines are no facts', () => {
  expect(factsUnder(['Quillmere to buy Harrowfen'], ['Quillmere to buy Harrowfen for 40 million dollars'])).toBe('');
});

test('a correction takes no facts from a text with the old figure, even a later one', () => {
  const story = (rate) => [
    '',
    `Norvik banks raise deposit rates 1/4 point to ${rate} pct, the third such move since the spring, dealers in the capital said.`,
  ];
  const correction = ['CORRECTED - NORVIK BANKS RAISE DEPOSIT RATES 1/4 POINT TO 3-1/4 PCT'];
  expect(factsUnder(correction, story('three'))).toBe('');
  expect(factsUnder(correction, story('three'), story('3.25'))).toBe(story('3.25')[1]);
});

test.each([
  [
    '北湾：全市消费额同比增长1.8%',
    '全市房地产开发投资下降11.6%，施工面积下降6.3%。全市消费额同比增长1.8%。',
    '其中，服务性消费额增长4.6%。',
  ],
  ['发言人回应关税传闻', '有记者问，据报道，对方拟加征25%关税。请问有何评论？', '林岫表示，贸易战没有赢家。'],
  ['北湾修改公积金条例', '市政府公布《关于修改公积金条例的决定》，自9月20日起施行。', '租房提取不再设收入门槛。'],
  [
    'Norvik retail sales rise 1.8 pct',
    'Building permits fell 11.6 percent in July. ',
    'Retail sales were up 1.8 pct, led by cars and furniture.',
  ],
])('the facts of %s pass over what only leads up to it', (headline, before, facts) => {
  expect(factsUnder([headline, before + facts])).toBe(facts);
});

test('a fuller flash says what a document holds, and revenue is not told without the loss', () => {
  const [title, issued, change] = [
    '北湾公布公积金条例',
    '北湾市政府今天上午正式公布《公积金条例》。',
    '租房提取不再设收入门槛。',
  ];
  expect(factsUnder([title, issued], [title, issued + change])).toBe(change);
  expect(factsUnder([title, issued])).toBe(issued);
  const boast =
    '新车型连续两月位居高端市场销量冠军，交付量同比增长10.2%，研发投入70.07亿元，同比增长34.8%，海外门店增至120家。';
  expect(factsUnder(['青岚汽车半年报：营收574亿元', `${boast}${boast}净亏损17.17亿元。`])).toContain('净亏损17.17亿元');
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
