import { expect, test } from 'vitest';
import { untagged } from '../../../src/main/ingest/article';
import { Importer } from '../../../src/main/library/sources/import/importer';
import { prepare } from '../../../src/main/library/sources/import/prepare';
import { Library } from '../../../src/main/library/db/library';
import { countMatches } from '../../../src/main/library/search/counts';
import { freshService, workspace } from '../../support/workspace';

const ENGLISH = {
  title: 'Quillmere to buy Harrowfen',
  body: 'Quillmere Foods agreed on Monday to buy Harrowfen Marine for $40 million in cash, its largest deal to date. The purchase adds three plants and is expected to close in the spring, pending approval.',
};
const CHINESE = {
  title: '霁禾银行：上半年净利润同比增长8.2%',
  body: '霁禾银行发布公告称，上半年实现营业收入120.5亿元，净利润同比增长8.2%，拟每10股派发现金红利2元。',
};
const FLASH = { title: 'Quillmere Q3 profit rises 5%', body: '' };

const changed = (article, ...pairs) =>
  pairs.reduce(
    ({ title, body }, [from, to]) => ({ title: title.replace(from, to), body: body.replace(from, to) }),
    article,
  );

async function storiesOf(a, b, sources = ['Wire', 'Other wire']) {
  const library = Library.open(workspace().path('library'));
  for (const [i, { published = `2026-03-02T0${i}:00Z`, ...text }] of [a, b].entries()) {
    const importer = new Importer(library);
    await importer.openSource({ kind: 'feed', name: sources[i] })([
      prepare(untagged({ ...text, id: String(i), published: Date.parse(published) })),
    ]);
    await importer.finish();
  }
  const stories = countMatches(library, '');
  library.close();
  return stories;
}

test.each([
  [
    'another headline, a dateline and a credit',
    ENGLISH,
    {
      title: 'Harrowfen Marine sold for $40m',
      body: `LONDON, March 2 (Wire) - ${ENGLISH.body} Reporting by the desk.`,
    },
  ],
  ['light rewording', ENGLISH, changed(ENGLISH, ['to buy', 'to acquire'], ['largest', 'biggest'], ['expected', 'due'])],
  ['only the first sentence', ENGLISH, { ...ENGLISH, body: ENGLISH.body.split('. ')[0] }],
  [
    'each outlet’s own opening',
    { ...CHINESE, body: `财讯社3月2日电，${CHINESE.body}` },
    { title: '霁禾银行上半年净利增8.2%', body: `【公告速递】${CHINESE.body}（来源：某报）` },
  ],
  [
    'traditional characters and a ticker',
    CHINESE,
    changed(CHINESE, [/银行/g, '銀行'], ['发布公告称', '(600999)發布公告表示']),
  ],
  ...[
    ['财讯社3月2日电，据当地媒体2日报道，', '据当地媒体2日报道，'],
    ['财讯社3月2日电，', '3月2日，'],
    ['《财讯日报》2日讯，', '记者了解到，'],
    ['财讯社北湾3月2日电（记者 林岫）', '财讯网 3 月 2 日消息，'],
    ['财讯汇3月2日丨', '北湾消息：'],
  ].map((openings) => [
    openings.join(' and '),
    ...openings.map((opening) => ({ title: '', body: `${opening}北湾港3号泊位因大雾暂停装卸。` })),
  ]),
  ...['NEW YORK, March 2, 2026 /Newswire/ -- ', 'SAN JOSE, Calif.--(TRADE WIRE)--', 'LONDON — '].map((opening) => [
    opening,
    ...[opening, ''].map((own) => ({ title: '', body: `${own}Quillmere raises its dividend by 5%.` })),
  ]),
  [
    'spaces in Chinese',
    { title: '', body: '财讯社3月2日电，Tarn Wick 表示，Quill Max 2 将于 4 月交付。' },
    { title: '', body: 'TarnWick表示，QuillMax2将于4月交付。' },
  ],
  ['spaces in English', FLASH, { title: 'Quillmere  Q3 profit\u00A0rises 5 %', body: '' }],
  ['a flash in capitals', FLASH, { title: 'BREAKING: QUILLMERE Q3 PROFIT RISES 5%', body: '' }],
])('one story: %s', async (_, a, b) => expect(await storiesOf(a, b)).toBe(1));

test.each([
  ['another company', ENGLISH, changed(ENGLISH, ['Quillmere', 'Tarnwick'])],
  ['another figure', ENGLISH, changed(ENGLISH, ['$40', '$55'])],
  ['another company, in Chinese', CHINESE, changed(CHINESE, ['霁禾', '澜川'])],
  ['a longer name, in Chinese', CHINESE, changed(CHINESE, ['霁禾', '霁禾建设'])],
  ['another figure, in Chinese', CHINESE, changed(CHINESE, ['120.5', '98.1'])],
  ['the other sign', { title: 'Quillmere EPS +0.25', body: '' }, { title: 'Quillmere EPS -0.25', body: '' }],
  [
    'a paywall’s notice',
    ...['Quillmere buys Harrowfen', 'Oil slumps on glut'].map((title) => ({
      title,
      body: 'This article is available to subscribers only. Please sign in or subscribe to read the full story.',
    })),
  ],
  ['the other direction', FLASH, changed(FLASH, ['rises', 'falls'])],
  [
    'the company only in the headline',
    { ...CHINESE, body: CHINESE.body.replace('霁禾银行', '公司').repeat(2) },
    { title: CHINESE.title.replace('霁禾', '澜川'), body: CHINESE.body.replace('霁禾银行', '公司').repeat(2) },
  ],
  [
    'the same stub of a body',
    { title: 'Oil rises', body: 'Read more' },
    { title: 'Gold falls sharply', body: 'Read more' },
  ],
  ['a notice that comes again a week later', FLASH, { ...FLASH, published: '2026-03-09' }],
])('two stories: %s', async (_, a, b) => expect(await storiesOf(a, b)).toBe(2));

test.each([
  ['a story run twice', 1, ENGLISH, changed(ENGLISH, ['largest', 'biggest'])],
  ['the same flash on the next day', 2, FLASH, { ...FLASH, published: '2026-03-03T01:00Z' }],
  ['a flash and its follow-up', 2, { ...ENGLISH, body: ENGLISH.body.split('. ')[0] }, ENGLISH],
])('in one source, %s makes %i', async (_, stories, a, b) =>
  expect(await storiesOf(a, b, ['Wire', 'Wire'])).toBe(stories),
);

test('a copy is found among a flood of flashes on the same template', async () => {
  const { api, add } = freshService();
  const flashes = Array.from({ length: 2000 }, (_, i) => changed(CHINESE, ['120.5', `${i}.5`], ['8.2', `${i % 90}.1`]));
  await add('a.jsonl', flashes);
  await add('b.jsonl', [{ title: '', body: `财讯社电，${flashes[3].body}` }]);
  expect(await api.counts({ queries: [''] })).toEqual([2000]);
});
