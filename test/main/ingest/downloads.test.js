import { Document, Packer, Paragraph, TextRun } from 'docx';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { findDate } from '../../../src/main/ingest/documents/date-lines';
import { splitDownload } from '../../../src/main/ingest/documents/downloads';
import { linesOfMarkup, linesOfText } from '../../../src/main/ingest/documents/downloads/lines';
import { messagesIn } from '../../../src/main/ingest/documents/mailbox';
import { parseDate } from '../../../src/main/ingest/dates';
import { read } from '../../support/reading';

const SEEDED = { seed: 23, numRuns: 60 };
const STORIES = [
  {
    title: 'Velmora buys a rival for €2bn',
    source: 'The Brackwater Post',
    author: 'Ines Calloway',
    day: DateTime.utc(2026, 3, 2),
    paragraphs: ['LONDON: Velmora offered cash on Monday.', 'IN BRIEF, the boards agree.', 'CALLOWAY: That is all.'],
  },
  {
    title: '青屿银行下调全年指引',
    source: 'Southreach Wire',
    day: DateTime.utc(2026, 11, 14),
    paragraphs: ['订单连续第三个季度下滑。'],
  },
];
const centred = (text) => `${' '.repeat(24)}${text}`;
const accession = (i) => `BRKPST0020260302em320000${i}`;

/** Each layout as its paragraphs. One that begins with * is bold. */
const LAYOUTS = {
  lexisNexis: (stories) => [
    'Download Request: Selected Items: 1-2\nTime Of Request: Monday, March 09, 2026  10:02:00',
    ...stories.flatMap(({ title, source, author, day, paragraphs }, i) => [
      centred(`${i + 1} of ${stories.length} DOCUMENTS`),
      centred(source),
      `${centred(day.toFormat('MMMM d, y cccc'))}\n${centred('Edition 1;')}\n${centred('Scotland')}`,
      `*${title}`,
      ...(author ? [`BYLINE: By ${author}`] : []),
      'LENGTH: 40 words',
      'DATELINE: LEEDS',
      ...paragraphs,
      'LOAD-DATE: December 9, 2026',
      'LANGUAGE: ENGLISH',
      `${centred(`Copyright 2026 ${source}`)}\n${centred('All Rights Reserved')}`,
    ]),
  ],
  nexis: (stories) => [
    'Date and Time: Monday, 9. March 2026 10:02:00 CET',
    'Job Number: 42',
    ...stories.flatMap(({ title }, i) => [`${i + 1}. ${title}`, 'Client/Matter: -None-', 'Search Terms: bank']),
    ...stories.flatMap(({ title, source, author, day, paragraphs }) => [
      `*${title}`,
      source,
      day.toFormat('MMMM d, y cccc'),
      'Late Edition - Final',
      `Copyright 2026 ${source} All Rights Reserved`,
      'Length:\u00A040 words',
      ...(author ? [`Byline:\u00A0${author}`] : []),
      '*Body',
      ...paragraphs,
      '*Classification',
      'Language: ENGLISH',
      'Load-Date: December 9, 2026',
      '*End of Document',
    ]),
  ],
  factiva: (stories) => [
    ...stories.flatMap(({ title, source, author, day, paragraphs }, i) => [
      'Business',
      `*${title}`,
      ...(author ? [`By ${author}`] : []),
      '1,040 words',
      day.toFormat('d MMMM y'),
      source,
      'BRKPST',
      'B4',
      'English',
      '(c) 2026 The Publisher.',
      ...paragraphs,
      `Document ${accession(i)}`,
    ]),
    'Search Summary',
    'Text bank',
  ],
  factivaInChinese: (stories) =>
    stories.flatMap(({ title, source, author, day, paragraphs }, i) => [
      `*${title}`,
      ...(author ? [`By ${author}`] : []),
      '1,040 字',
      day.toFormat('y 年 M 月 d 日'),
      source,
      'BRKPST',
      '中文 (简体)',
      '版权所有 2026',
      ...paragraphs,
      `文件 ${accession(i)}`,
    ]),
  factivaWithCodes: (stories) =>
    stories.flatMap(({ title, source, author, day, paragraphs: [lead, ...rest] }, i) =>
      [
        ['SE', 'Business'],
        ['HD', title],
        ...(author ? [['BY', author]] : []),
        ['WC', '40 words'],
        ['PD', day.toFormat('d MMMM y')],
        ['SN', source],
        ['LP', lead],
        ...(rest.length > 0 ? [['TD', ...rest]] : []),
        ['NS', 'gcat : General News'],
        ['AN', `Document ${accession(i)}`],
      ].flat(),
    ),
  factivaWithCodesInLine: (stories) =>
    LAYOUTS.factivaWithCodes(stories)
      .join('\0')
      .replaceAll(/(?<=^|\0)([A-Z]{2})\0/g, '$1\t')
      .split('\0'),
};

const plain = (paragraph) => paragraph.replace(/^\*/, '');
const asText = (paragraphs) => paragraphs.map(plain).join('\n\n').replaceAll('\n', '\r\n');
const asHtml = (paragraphs) =>
  paragraphs.map((text) => `<div>${text.replace(/^\*(.*)/, '<b>$1</b>').replaceAll('\n', '<br>')}</div>`).join('\n');
const inRtf = (text) => text.replaceAll(/[^\0-\x7F]/g, (c) => `\\u${(c.charCodeAt(0) << 16) >> 16}?`);
const FORMATS = {
  txt: asText,
  html: asHtml,
  rtf: (paragraphs) =>
    `{\\rtf1\\ansi{\\fonttbl{\\f0 Arial;}}{\\footer Page 1 of 2}${paragraphs.map((text) => `{${inRtf(text).replace(/^\*/, '\\b ').replaceAll('\n', '\\line ')}\\par}`).join('\n')}}`,
  docx: (paragraphs) => {
    const runs = (text) =>
      plain(text)
        .split('\n')
        .map((line, i) => new TextRun({ text: line, bold: text.startsWith('*'), break: i && 1 }));
    const children = paragraphs.map((text) => new Paragraph({ children: runs(text) }));
    return Packer.toBuffer(new Document({ sections: [{ children }] }));
  },
};

const expected = (stories) =>
  stories.map(({ title, source, author, paragraphs }) => ({ title, source, author, body: paragraphs.join('\n\n') }));

test.each(Object.keys(LAYOUTS).flatMap((layout) => Object.keys(FORMATS).map((format) => [layout, format])))(
  'a download from %s, as %s',
  async (layout, format) => {
    const file = await FORMATS[format](LAYOUTS[layout](STORIES));
    const { articles, skipped } = await read(`a.${format}`, file, { timeZone: 'UTC' });
    expect(skipped).toEqual([]);
    expect(articles).toMatchObject(expected(STORIES));
    expect(articles.map(({ published }) => published)).toEqual(STORIES.map(({ day }) => day.toMillis()));
  },
);

test.each(Object.keys(LAYOUTS))('%s, as a PDF gives it: with no empty lines, and with page numbers', (layout) => {
  const lines = LAYOUTS[layout](STORIES).flatMap((text) =>
    text.startsWith('IN BRIEF') ? ['Page 2 of 3', text] : plain(text).split('\n', 1)[0].trim(),
  );
  expect(splitDownload(linesOfText(lines.join('\n')))).toMatchObject(
    expected(STORIES).map((story) => ({ ...story, body: expect.stringMatching(story.body.replaceAll('\n\n', '\n+')) })),
  );
});

const days = fc.integer({ min: 0, max: 15_000 }).map((count) => DateTime.utc(1990).plus({ days: count }));
const WORDS = [
  'Body',
  'Document',
  'May',
  '2026',
  'words',
  'IN',
  'CO',
  'RE',
  'of',
  'Length',
  '银行',
  'rises',
  'English',
];
const phrases = fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 9 }).map((words) => words.join(' '));
const stories = fc.array(
  fc.record({
    title: phrases.map((words) => `Oil up as ${words} falls`),
    source: fc.constantFrom('The Brackwater Post', 'May Daily', '南汀日报'),
    author: fc.constantFrom(undefined, 'Ines Calloway'),
    day: days,
    paragraphs: fc.array(
      phrases.map((words) => `${words}, it said.`),
      { minLength: 1, maxLength: 4 },
    ),
  }),
  { minLength: 1, maxLength: 5 },
);

test.each(Object.keys(LAYOUTS))('%s: any articles come back whole, and in order', (layout) =>
  fc.assert(
    fc.property(stories, (given) => {
      const paragraphs = LAYOUTS[layout](given);
      for (const lines of [linesOfText(asText(paragraphs)), linesOfMarkup(asHtml(paragraphs))]) {
        const found = splitDownload(lines);
        expect(found).toMatchObject(expected(given));
        expect(found.map(({ dates }) => parseDate(dates[0], 'utc', 'dmy').toMillis())).toEqual(
          given.map(({ day }) => day.toMillis()),
        );
      }
    }),
    SEEDED,
  ),
);

test('a text that only mentions the marks of a download is one article', async () => {
  const text =
    'How to cite\n\nEach one ends with\nEnd of Document\nor begins\n1 of 2 DOCUMENTS\n\nDocument ABCD12345678';
  expect((await read('a.txt', text)).articles).toMatchObject([{ title: 'How to cite' }]);
});

test('a headline may be missing, or read like a date', () => {
  const [first, second] = STORIES;
  const headless = LAYOUTS.factivaWithCodes([first, { ...second, title: '' }]).filter(
    (text, i) => i < 5 || !/^(SE|Business|HD|)$/.test(text),
  );
  expect(splitDownload(linesOfText(asText(headless)))).toMatchObject(expected([first, { ...second, title: '' }]));
  const dated = STORIES.map((story) => ({ ...story, title: 'Diary March 9, 2026' }));
  expect(splitDownload(linesOfText(asText(LAYOUTS.nexis(dated))))).toMatchObject(expected(dated));
});

test('a download that is cut short keeps its last article', () => {
  for (const layout of ['nexis', 'factiva', 'lexisNexis', 'factivaWithCodes']) {
    const text = asText(LAYOUTS[layout](STORIES));
    expect(splitDownload(linesOfText(text.slice(0, text.indexOf('下滑。') + 3)))).toMatchObject(expected(STORIES));
  }
});

test('a date is found among other words, with its time and zone', () => {
  const styles = [
    ["MMMM d, y cccc h:mm a 'GMT'", 'en'],
    ["cccc d. MMMM y H:mm 'Uhr'", 'de'],
    ['cccc d MMMM y HH:mm', 'fr'],
    ["HH:mm, d MMM y', Final Edition'", 'en'],
    ["'发布时间：'y年MM月dd日HH:mm '来源：南汀日报'", 'zh'],
    ['y-MM-dd-HH:mm:ss', 'en'],
  ];
  fc.assert(
    fc.property(days, fc.nat(1439), fc.constantFrom(...styles), (day, minutes, [style, locale]) => {
      const moment = day.plus({ minutes });
      const [best] = findDate(moment.setLocale(locale).toFormat(style)).readings;
      expect(parseDate(best, 'utc', 'dmy').toMillis()).toBe(moment.toMillis());
    }),
    { ...SEEDED, numRuns: 300 },
  );
  const readingsOf = (line) => findDate(line).readings.map((date) => parseDate(date, 'utc', 'dmy')?.toUTC().toISO());
  expect(readingsOf('July 2, 2026 Thursday 9:20 PM Eastern Time')[0]).toBe('2026-07-03T01:20:00.000Z');
  expect(readingsOf('July 2, 2026 9:20 PM XYZ').find(Boolean)).toBe('2026-07-02T21:20:00.000Z');
});

test('a mailbox gives back any messages, wherever its chunks are cut', () => {
  const lines = fc.constantFrom(
    'From here on',
    '>From there',
    'From a@b Mon 07:30 2026',
    '',
    'Note: x',
    'y'.repeat(700),
  );
  const messages = fc.array(
    fc.array(lines, { maxLength: 6 }).map((body) => ['Subject: s', '', ...body, 'end'].join('\n')),
    { minLength: 1, maxLength: 5 },
  );
  return fc.assert(
    fc.asyncProperty(
      messages,
      fc.integer({ min: 3, max: 900 }),
      fc.constantFrom('\n', '\r\n', '\r'),
      async (given, size, lineEnd) => {
        const text = given
          .map((message) => `From - Mon Mar  2 07:30:00 2026\n${message.replaceAll(/^(?=>*From )/gm, '>')}\n\n`)
          .join('');
        const bytes = Buffer.from(text.replaceAll('\n', lineEnd));
        const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
          bytes.subarray(i * size, (i + 1) * size),
        );
        const found = [];
        for await (const message of messagesIn(chunks))
          found.push(message.bytes.toString().replaceAll('\r', '').trimEnd());
        expect(found).toEqual(given);
      },
    ),
    SEEDED,
  );
});

test('in a mailbox, each message has its own encoding, and an empty one costs only itself', async () => {
  const message = (subject, body) => `From x@example.com Mon Mar  2 07:30:00 2026\nSubject: ${subject}\n\n${body}\n\n`;
  const { articles, skipped, source } = await read(
    'notes.mbox',
    Buffer.concat([
      Buffer.from(message('Rates', 'They rise.\n\nFrom Monday: more.')),
      Buffer.from(message('', '')),
      iconv.encode(message('青屿银行晨报', '今日关注：净利润同比增长，息差企稳。'), 'gbk'),
    ]),
  );
  expect(source).toBe('notes.mbox');
  expect(articles).toMatchObject([{ body: 'They rise.\n\nFrom Monday: more.' }, { title: '青屿银行晨报' }]);
  expect(skipped).toMatchObject([{ where: 'notes.mbox #2' }]);
  await expect(read('a.mbox', 'Only some words.')).rejects.toThrow(/not a mailbox/);
});
