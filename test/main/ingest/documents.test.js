import { Document, HeadingLevel, Packer, Paragraph } from 'docx';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { read } from '../../support/reading';

const TITLE = '霁禾银行发布年报';
const BODY = '净利润同比增长8%，好于市场预期。';

const word = new Document({
  sections: [{ children: [new Paragraph({ text: TITLE, heading: HeadingLevel.TITLE }), new Paragraph(BODY)] }],
});
const base64 = (text) => iconv.encode(text, 'gbk').toString('base64');

test.each([
  ['a.txt', iconv.encode(`\r\n${TITLE}\r\n\r\n${BODY}\r\n`, 'gbk'), null],
  ['a.md', `# ${TITLE}\n\n${BODY.replace('8%', '**8%**')}`, null],
  ['b.md', `---\ntitle: ${TITLE}\ndate: 2026-01-31 09:30\n---\n${BODY}`, Date.parse('2026-01-31T01:30Z')],
  [
    'a.html',
    iconv.encode(
      `<html><head><meta charset="gbk"><title>${TITLE}</title><meta property="article:published_time" content="2026-01-31T01:30:00Z"></head>
       <body><nav><a href="/">首页</a></nav><article><h1>${TITLE}</h1><p>${BODY}</p></article><script>x()</script></body></html>`,
      'gbk',
    ),
    Date.parse('2026-01-31T01:30Z'),
  ],
  ['a.docx', await Packer.toBuffer(word), null],
  [
    'a.eml',
    `Subject: =?GBK?B?${base64(TITLE)}?=\r\nDate: Sat, 31 Jan 2026 09:30:00 +0800\r\nContent-Type: text/plain; charset=GBK\r\nContent-Transfer-Encoding: base64\r\n\r\n${base64(BODY)}`,
    Date.parse('2026-01-31T01:30Z'),
  ],
])('%s', async (name, contents, published) =>
  expect((await read(name, contents)).articles).toMatchObject([{ title: TITLE, body: BODY, published }]),
);

const pdf = (drawing) => `%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 4 0 R /Resources <</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>>
/C <</Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H /DescendantFonts [<</Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light
/CIDSystemInfo <</Registry (Adobe) /Ordering (GB1) /Supplement 2>> /FontDescriptor <</Type /FontDescriptor /FontName /STSong-Light /Flags 6>> >>]>> >> >> >> endobj
4 0 obj <</Length ${drawing.length}>> stream
${drawing}
endstream endobj
trailer <</Root 1 0 R>>`;

test('a PDF gives its text, also in a Chinese font that it does not carry, and a scan says what it lacks', async () => {
  const chinese = iconv.encode(BODY, 'utf-16be').toString('hex');
  const { articles } = await read(
    'a.pdf',
    pdf(`BT /F 18 Tf 50 700 Td (Oil rises) Tj /C 12 Tf 0 -40 Td <${chinese}> Tj ET`),
  );
  expect(articles).toMatchObject([{ title: 'Oil rises', body: BODY }]);
  await expect(read('a.pdf', pdf('0 0 9 9 re f'))).rejects.toThrow(/only pictures of text/);
});
