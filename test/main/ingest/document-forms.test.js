import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { withoutOverprint } from '../../../src/main/ingest/documents/overprint';
import { readHtml } from '../../../src/main/ingest/html';
import { checkNesting } from '../../../src/main/ingest/nesting';
import { read } from '../../support/reading';

const one = async (name, contents) => (await read(name, contents)).articles[0];
const inBeijing = (time) => Date.parse(`${time}+08:00`);

describe('pages', () => {
  const TITLE = '青屿银行1-2月净利润增长8%';
  const TEXT = '青屿银行今日发布公告，前两个月实现净利润四十二亿元，同比增长百分之八，不良贷款率较年初下降。';
  const paragraphs = `<p>${TEXT}</p>`.repeat(4);
  const page = (head, body) => `<html><head><meta charset="utf-8">${head}</head><body>${body}</body></html>`;

  test.each([
    [`${TITLE}_财经_南汀网`, `<h1>${TITLE}</h1>`],
    [`${TITLE}|银行|净利润_南汀财经_南汀网`, `<h1><a href="/">南汀网</a></h1><h1>${TITLE}</h1>`],
    [`${TITLE}--经济·科技--南汀网`, `<h2>${TITLE}</h2>`],
    [`南汀网 - ${TITLE}`, `<div class="art-title">${TITLE}</div>`],
    [`${TITLE}-南汀网`, '<h1>南汀网</h1>'],
    [`${TITLE} _ 南汀财富网`, ''],
  ])('the headline of %s', async (title, heading) =>
    expect((await one('a.html', page(`<title>${title}</title>`, `${heading}<div>${paragraphs}</div>`))).title).toBe(
      TITLE,
    ),
  );

  test.each(['中国-东盟贸易额创新高', '快讯|青屿银行净利润增长8%', '青屿银行净利润增长——息差企稳'])(
    '%s stays whole',
    async (title) => expect((await one('a.html', page(`<title>${title}</title>`, paragraphs))).title).toBe(title),
  );

  test.each([
    ['<meta name="PubDate" content="2026-03-02 19:57">', '', '2026-03-02T19:57'],
    ['<meta name="firstpublishedtime" content="2026-03-02-19:57:00">', '', '2026-03-02T19:57'],
    [
      '<meta name="publishdate" content="2026-03-02">',
      '<div>2026年03月02日19:57 | 来源：南汀网</div>',
      '2026-03-02T19:57',
    ],
    ['<meta name="publishdate" content="2026-03-02">', '<div>2026年04月09日10:00</div>', '2026-03-02T00:00'],
    ['', '<div><span>来源：南汀网</span> <span>发布时间：2026-03-02 19:57:00</span></div>', '2026-03-02T19:57'],
    ['', '<time datetime="2026-03-02T11:57Z">昨天</time>', '2026-03-02T19:57'],
    ['', '<p>2025年1月3日，该行成立。</p><ul><li><a href="/b">旧闻</a> 2024-01-01</li></ul>', null],
  ])('the date in %s %s', async (head, line, time) => {
    const file = page(`<title>${TITLE}</title>${head}`, `<h1>${TITLE}</h1>${line}<div>${paragraphs}</div>`);
    expect((await one('a.html', file)).published).toBe(time && inBeijing(time));
  });

  test('WeChat’s hidden text is read, with its account and the date in its script', async () => {
    const body = `<h1 class="rich_media_title">${TITLE}</h1><a id="js_name"> 南汀研究 </a>
      <div id="js_content" style="visibility: hidden;"><section><span>${TEXT}</span></section><section>完</section></div>
      <div><p>扫码关注本账号</p></div><script>var ct = "1772452620";</script>`;
    expect(
      await one('a.html', page(`<meta property="og:title" content="${TITLE}"><title></title>`, body)),
    ).toMatchObject({
      title: TITLE,
      body: `${TEXT}\n完`,
      author: '南汀研究',
      published: inBeijing('2026-03-02T19:57'),
    });
  });

  test('any page’s hidden article is read, but not what is hidden beside an article', async () => {
    const hidden = (text) => `<div style="display:none">${text}</div>`;
    expect((await one('a.html', page('', `<p>加载中</p>${hidden(paragraphs)}`))).body).toContain(TEXT);
    const terms = hidden('<p>用户协议的条款，请仔细阅读。</p>'.repeat(40));
    expect((await one('a.html', page('', `<div>${paragraphs}</div>${terms}`))).body).not.toContain('用户协议');
  });

  test.each(['div', 'span', 'section', 'blockquote', 'table><tr><td', 'ul><li'])(
    'deeply nested <%s> costs what its text costs',
    async (tag) => {
      const start = process.cpuUsage();
      const { body } = await one('a.html', page('', `<${tag}>Rates rose, again. `.repeat(600) + paragraphs));
      expect(body).toContain(TEXT);
      expect(process.cpuUsage(start).user / 1e6).toBeLessThan(3);
    },
  );

  test('markup of any depth keeps its words apart and in order, and loses its scripts', () =>
    fc.assert(
      fc.property(fc.array(fc.constantFrom('div', 'b', 'span', 'section'), { maxLength: 300, size: 'max' }), (tags) => {
        const inside = tags.reduceRight(
          (markup, tag, i) => `<${tag}>${tag.length > 4 || tag === 'div' ? `a${i}${markup}z${i}` : markup}</${tag}>`,
          '<p>x &amp; <a href="https://example.com/">y</a><script>no()</script></p>',
        );
        const { html, text } = readHtml(inside);
        const words = inside
          .replace('no()', '')
          .replace('&amp;', '&')
          .split(/<[^>]*>| /)
          .filter(Boolean);
        expect(text.split(/\s+/)).toEqual(words);
        expect(html).toContain('<a href="https://example.com/">y</a>');
        expect(checkNesting(html)).toBeLessThan(50);
      }),
      { seed: 23, numRuns: 40 },
    ));
});

describe('text that a PDF prints twice', () => {
  const run = (str, x, y = 700, hasEOL = false) => ({
    str,
    transform: [10, 0, 0, 10, x, y],
    width: 10 * str.length,
    height: 10,
    hasEOL,
  });

  test('is given once, whether it is repeated by line, by word or by character', () =>
    fc.assert(
      fc.property(
        fc.array(fc.string({ unit: fc.constantFrom('天', '买', '入'), minLength: 1, maxLength: 6 }), { minLength: 1 }),
        fc.integer({ min: 1, max: 4 }),
        (words, times) => {
          const runs = words.flatMap((word, i) =>
            Array.from({ length: times }, (_, copy) => run(word, 10 * words.slice(0, i).join('').length + 0.3 * copy)),
          );
          expect(withoutOverprint(runs)).toBe(words.join(''));
        },
      ),
      { seed: 23 },
    ));

  test('also where the reader has joined each second printing to the next character', () =>
    expect(
      withoutOverprint([run('天', 0), run('天天', 0.3), run('天向', 10.3), run('向上', 20.3), run('上', 30.3)]),
    ).toBe('天天向上'));

  test('also a whole heading later, while the same words elsewhere stay', () => {
    const heading = (shift) => [run('息差企稳', shift, 700, true), run('维持买入', shift, 680, true)];
    expect(withoutOverprint([...heading(0), ...heading(0.4), run('维持买入', 0, 600)])).toBe(
      '息差企稳\n维持买入\n维持买入',
    );
  });
});

describe('mail that does not name its encoding', () => {
  const NOTES = {
    gbk: ['青屿银行晨报：息差企稳', '今日关注：净利润同比增长，不良贷款率下降。'],
    big5: ['青嶼銀行晨報：息差企穩', '今日關注：淨利潤同比增長，不良貸款率下降。'],
    cp1252: ['Société Velmora’s results', 'Profit rose to €2bn – “a record”, said the société.'],
    utf8: ['Société Velmora', 'Le résultat a doublé.'],
  };
  const FORMS = {
    bare: (bytes) => ['', bytes.toString('latin1')],
    'said to be ASCII': (bytes) => ['Content-Type: text/plain; charset=us-ascii\n', bytes.toString('latin1')],
    'in base64': (bytes) => ['Content-Transfer-Encoding: base64\n', bytes.toString('base64')],
    'in HTML': (bytes) => ['Content-Type: text/html\n', `<p>${bytes.toString('latin1')}</p>`],
  };
  test.each(Object.keys(NOTES).flatMap((encoding) => Object.keys(FORMS).map((form) => [encoding, form])))(
    '%s, %s',
    async (encoding, form) => {
      const [title, body] = NOTES[encoding];
      const [headers, content] = FORMS[form](iconv.encode(body, encoding));
      const subject = iconv.encode(title, encoding).toString('latin1');
      const file = Buffer.from(`Subject: ${subject}\nDate: 2 Mar 2026 07:30:00\n${headers}\n${content}\n`, 'latin1');
      expect(await one('a.eml', file)).toMatchObject({ title, body, published: inBeijing('2026-03-02T07:30') });
    },
  );
});

test('mail in GBK that says UTF-8', async () => {
  const body = '今日关注：净利润同比增长，不良贷款率下降。';
  const file = iconv.encode(`Subject: 晨报\nContent-Type: text/plain; charset="UTF-8"\n\n${body}`, 'gbk');
  expect(await one('a.eml', file)).toMatchObject({ title: '晨报', body });
});

describe('RTF', () => {
  const hex = (text) => iconv.encode(text, 'gbk').toString('hex').replaceAll(/../g, "\\'$&");
  test.each([
    [
      'from Word',
      String.raw`{\rtf1\ansi\ansicpg1252\uc1{\fonttbl{\f0\fcharset0 Arial;}{\f13\fcharset134 SimSun;}}{\info{\title Draft}}{\header Page}
{\b\f13 ${hex('银行')} \uc2\u24180\'c4\'ea}\par {\pict\pngblip ${`${'ab'.repeat(64)}\r\n`.repeat(20_000)}}It\rquote s \'802bn \{net\}{\v hidden} {\field{\*\fldinst HYPERLINK "x"}{\fldrslt <now>}}\par}`,
    ],
    ['from a script, in bare UTF-8', '{\\rtf1\\ansi 银行 年\\par It’s €2bn \\{net\\} <now>}'],
    [
      'from TextEdit',
      String.raw`{\rtf1\ansi\ansicpg1252\cocoartf2761
{\fonttbl\f0\fnil\fcharset134 PingFangSC-Regular;\f1\fswiss\fcharset0 Helvetica;}
\f0 ${hex('银行 年')}\
\f1 It\'92s \uc0\u8364 2bn \{net\} <now>}`,
    ],
  ])('%s', async (_, file) =>
    expect(await one('a.rtf', file)).toMatchObject({ title: '银行 年', body: 'It’s €2bn {net} <now>' }),
  );

  test('a file that is none says so', () => expect(read('a.rtf', 'Words')).rejects.toThrow(/not an RTF/));
});
