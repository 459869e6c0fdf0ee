import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { read } from '../../support/reading';
import { rss } from '../../support/server';

const first = async (fields) => (await read('a.rss', rss([fields]))).articles[0];
const EXPECTED = {
  title: 'Oil rises',
  body: 'Brent rose.',
  url: 'https://wire.example/news/1',
  published: Date.parse('2026-01-31T01:30Z'),
};

test.each([
  [
    'a.rss',
    rss([
      {
        title: 'Oil rises',
        description: '&lt;p&gt;Brent rose.&lt;/p&gt;',
        guid: EXPECTED.url,
        pubDate: 'Sat, 31 Jan 2026 01:30:00 GMT',
      },
    ]),
  ],
  [
    'a.rdf',
    `<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/" xmlns:d="http://purl.org/dc/elements/1.1/">
     <channel><title>Wire</title><link>https://wire.example/</link></channel>
     <item><title>Oil rises</title><link>/news/1</link><description>Brent rose.</description><d:date>2026-01-31T09:30:00</d:date></item></r:RDF>`,
  ],
  [
    'a.atom',
    `<feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://wire.example/"><title>Wire</title><entry xml:base="news/">
     <title type="html">&lt;b&gt;Oil&lt;/b&gt; rises</title><link rel="replies" href="no"/><link href="1"/><summary>Short</summary>
     <content type="xhtml"><x:div xmlns:x="http://www.w3.org/1999/xhtml">Brent <x:b>rose</x:b>.</x:div></content>
     <updated>2026-02-02T00:00:00Z</updated><published>2026-01-31T01:30:00Z</published></entry></feed>`,
  ],
  [
    'a.json',
    JSON.stringify({
      version: 'https://jsonfeed.org/version/1.1',
      title: 'Wire',
      items: [
        {
          id: 1,
          title: 'Oil rises',
          content_html: '<p>Brent rose.</p>',
          url: EXPECTED.url,
          date_published: '2026-01-31T01:30:00Z',
          tags: ['Energy'],
        },
      ],
    }),
  ],
])('%s', async (name, text) =>
  expect(await read(name, text)).toMatchObject({
    source: 'Wire',
    articles: [{ ...EXPECTED, confirmed: [], reviewed: false }],
  }),
);

test.each([
  ['gbk', 'GBK', '朱镕基谈央行政策'],
  ['gbk', 'gb2312', '朱镕基谈央行政策'],
  ['gbk', 'UTF-8', '央行宣布降准'],
  ['big5', 'Big5', '台積電獲利創新高'],
  ['latin1', 'ISO-8859-1', 'Société Générale'],
  ['utf-8', 'gb2312', '央行宣布降准'],
  ['windows-1251', 'windows-1251', 'Рубль'],
  ['latin1', undefined, 'Ações sobem após decisão'],
  ['utf-8', 'ISO-8859-1', 'Börse 央行'],
  ['utf-8', 'UTF-8', '央行', { addBOM: true }],
  ['utf-16be', 'UTF-16', '央行', { addBOM: true }],
])('%s bytes, declared as %s', async (encoding, declared, title, options) => {
  const text = (declared ? `<?xml version="1.0" encoding="${declared}"?>` : '') + rss([{ title }]);
  expect((await read('a.xml', iconv.encode(text, encoding, options))).articles).toMatchObject([{ title }]);
});

test.each([
  ['M&A at AT&T & others', 'M&A at AT&T & others'],
  ['Caf&eacute;&nbsp;&mdash; don&#146;t', 'Café — don’t'],
  ['S&amp;amp;P &amp;#8220;up&amp;#8221;', 'S&P “up”'],
  ['<![CDATA[S&amp;P]]>', 'S&P'],
  ['P/E &lt;10 at &lt;IBM&gt;, 1 < 2', 'P/E <10 at <IBM>, 1 < 2'],
  ['Growth <5% at <Unit, P/E<10', 'Growth <5% at <Unit, P/E<10'],
  ['000001', '000001'],
  ['1e3', '1e3'],
])('the title %s', async (written, title) => expect(await first({ title: written })).toMatchObject({ title }));

test('one broken character does not garble a UTF-8 feed', async () => {
  const [before, after] = rss([{ title: '央行宣布降准，释放长期资金', description: '市场反应积极|' }]).split('|');
  const bytes = Buffer.concat([Buffer.from(before), Buffer.of(0xe4, 0xb8), Buffer.from(after)]);
  expect((await read('a.xml', bytes)).articles).toMatchObject([{ title: '央行宣布降准，释放长期资金' }]);
});

test('a link keeps its bare ampersands, and is only ever to the web', async () => {
  expect(await first({ link: 'https://wire.example/?a=1&copy=2&amp;b=3' })).toMatchObject({
    url: 'https://wire.example/?a=1&copy=2&b=3',
  });
  expect(await first({ title: 'x', link: 'javascript:alert(1)', pubDate: 'soon' })).toMatchObject({
    url: null,
    published: null,
  });
});

test('HTML is stored with nothing that runs or styles, and with whole links', async () => {
  const description =
    '<![CDATA[<p style="x" onclick="y"><a href="../2">Two</a><a href="javascript:z">z</a><img src="p.png" onerror="y"><iframe src="f"></iframe><style>p{}</style>]]>';
  expect((await first({ link: EXPECTED.url, description })).html).toBe(
    '<p><a href="https://wire.example/2">Two</a><a>z</a><img src="https://wire.example/news/p.png" /></p>',
  );
});

test('a feed that is cut short gives its whole items, and one nested without end is refused', async () => {
  expect(
    (await read('a.rss', rss([{ title: 'Whole' }, { title: 'Half a headline' }]).slice(0, -40))).articles,
  ).toMatchObject([{ title: 'Whole' }]);
  await expect(read('a.rss', `<rss>${'<a>'.repeat(100_000)}`)).rejects.toThrow(/nested more than 2000/);
});
