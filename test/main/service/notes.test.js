import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import PostalMime from 'postal-mime';
import { expect, test } from 'vitest';
import { NEWS } from '../../support/day-of-news';
import { read } from '../../support/reading';
import { PROGRAM_FOLDER, freshService, problem } from '../../support/workspace';

const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);
const HOSTILE = '<img src=x onerror=y> [a](javascript:z)';

async function morning(language = 'en') {
  const service = freshService();
  const { api } = service;
  await service.add('day.jsonl', NEWS[language].day);
  return {
    ...service,
    keys: (query) => api.search({ query }),
    headlines: async () => (await api.note({})).items.map(({ headline }) => headline),
  };
}

test('a first draft tells each event once, in its source’s words, and the next takes only what is new', async () => {
  const { api, add, act, keys, headlines } = await morning('zh');
  await act(await keys('罢工'), { type: 'mark', mark: 'starred', on: true });
  await act(await keys('央行'), { type: 'mark', mark: 'archived', on: true });
  const { note } = await api.draftNote({});
  const { items, language } = await api.note({});
  expect([language, items.length, items[0].headline]).toEqual(['zh', 3, '港口罢工在12天后结束']);
  expect(items.map(({ facts }) => facts).toSorted()).toEqual([
    '交易所仓库现有铜91400吨，一周内减少6%，为三年来最低水平。',
    '目前仍有48艘船等待卸货。',
    '霁禾科技(600111.SH)公告，拟以4.2亿元现金收购澜川电子全部股权。今天天气不错。',
  ]);
  expect(await api.draftNote({})).toEqual({ note, added: 0 });

  await api.markNoteSent({ note });
  await add('later.jsonl', [{ ...NEWS.zh.copy, source: 'Third wire' }, { title: '黄金创下新高' }]);
  const [late] = await keys('from:"Third wire"');
  expect(await api.noteMarks({ keys: [late] })).toEqual({ [late]: { note, sentAt: expect.any(String) } });
  await api.draftNote({});
  expect(await headlines()).toEqual(['黄金创下新高']);
  await api.addToNote({ keys: [late] });
  expect((await api.note({})).items.map(({ sentBefore }) => Boolean(sentBefore))).toEqual([false, true]);
});

test('a first draft has Today’s top events, and a watched company’s small news only once', async () => {
  const { api, add } = freshService();
  await api.saveCompany({ name: 'Quillmere', aliases: [], tickers: [] });
  const published = new Date().toISOString();
  const wide = ['Norvik Strait closes to tankers', 'Tariffs on timber are paused'];
  const small = ['Quillmere opens a depot', 'Analyst likes Quillmere', 'Treasurer leaves Quillmere for good'];
  await add('day.jsonl', [
    ...wide.flatMap((title) => ['Wire', 'Post'].map((source) => ({ id: source + title, title, source, published }))),
    ...[...small, 'Gold steadies'].map((title) => ({ title, source: 'Wire', published })),
  ]);
  await api.draftNote({ events: 4 });
  const { items } = await api.note({});
  const rows = await api.eventRows({ keys: (await api.today({ since: null })).top.slice(0, 4) });
  expect(items.map(({ headline, published: time }) => [headline, time])).toEqual(
    rows.map(({ headline, time }) => [headline, time]),
  );
  const kinds = items.map(({ headline }) => [wide, small].findIndex((some) => some.includes(headline)));
  expect(kinds).toEqual([0, 0, 1, -1]);
});

test('all of the day’s stars are drafted, but an archive’s only fill what room there is', async () => {
  const { api, add, act, keys, headlines } = await morning();
  const archive = ['Tin council meets', 'Yen weakens'].map((title) => ({ title, published: '2020-01-01' }));
  await add('archive.jsonl', archive);
  await act(await keys('tin OR yen OR strike OR governor'), { type: 'mark', mark: 'starred', on: true });
  await api.draftNote({ events: 1 });
  expect((await headlines()).toSorted()).toEqual(['Central bank holds rates', 'Port strike ends']);
  await api.draftNote({ events: 4 });
  expect((await headlines()).slice(2).toSorted()).toEqual(['Tin council meets', 'Yen weakens']);
});

test('edits, moves and removals can be undone, and a sent note does not change', async () => {
  const { api, keys, headlines } = await morning();
  const { note, added, items } = await api.addToNote({ keys: await keys('copper OR strike') });
  expect([added, (await api.addToNote({ keys: await keys('from:"Other wire"') })).added]).toEqual([2, 0]);
  const before = await api.note({});
  const [copper, strike] = items;
  await api.editNoteItem({ item: copper, view: 'B' });
  await api.editNoteItem({ item: copper, view: 'Buy', continued: true });
  await api.addNoteItem({ note, kind: 'section', headline: 'Metals', before: copper });
  await api.moveNoteItems({ items: [strike], before: copper });
  expect(await headlines()).toEqual(['Metals', 'Port strike ends', 'Copper stocks fall again']);
  await api.removeNoteItem({ item: strike });
  const after = await api.note({});
  await api.deleteNote({ note });

  for (let step = 0; step < 5; step++) await api.undo({});
  expect((await api.note({})).items).toEqual(before.items);
  expect(Object.keys(await api.noteMarks({ keys: await keys('') }))).toHaveLength(3);
  for (let step = 0; step < 4; step++) await api.redo({});
  expect((await api.note({})).items).toEqual(after.items);

  await api.markNoteSent({ note });
  await expect(api.editNoteItem({ item: copper, view: 'Sell' })).rejects.toMatchObject(problem('noteIsSent'));
  await api.reopenNote({ note });
  await api.editNoteItem({ item: copper, view: 'Sell' });
  expect(await api.notes({ query: 'SELL copper' })).toMatchObject([{ id: note, events: 1, sentAt: null }]);
  expect(await api.notes({ query: 'strike' })).toEqual([]);
});

test('a draft keeps its words when retention removes the article, and a highlight keeps its article', async () => {
  const { api, keys, path, find } = await morning();
  const [[deal], [rates]] = [await keys('Quillmere'), await keys('governor')];
  await api.quoteInNote({ article: deal, text: NEWS.en.figure });
  await api.addHighlight({ article: rates, text: NEWS.en.quote });
  const [item] = (await api.note({})).items;
  const db = new Database(path('library/library.sqlite'));
  db.exec('UPDATE articles SET published = 1, added_at = 1');
  db.close();
  await api.setRetention({ days: 30 });
  expect((await find()).map(({ key }) => key)).toEqual([rates]);
  expect((await api.note({})).items).toEqual([{ ...item, article: null }]);
  expect(await api.highlights({ query: 'patience' })).toMatchObject([{ article: rates, source: 'Wire' }]);
});

test('the template files events and stays with a sent note, and every format holds the note as text', async () => {
  const { api, file, path, keys, headlines } = await morning();
  await expect(api.readLogo({ file: file('logo.svg', '<svg/>') })).rejects.toMatchObject(problem('logoUnusable'));
  const { note, items } = await api.addToNote({ keys: await keys('Quillmere OR copper') });
  await api.saveNoteTemplate({
    firm: '霁禾 Securities',
    disclaimer: 'Not advice.',
    logo: await api.readLogo({ file: file('logo.png', PNG) }),
    sections: [{ name: 'Metals', query: 'copper' }, { name: 'Unused', query: 'gold' }, { name: 'Others' }],
  });
  await api.addToNote({ keys: await keys('strike') });
  expect((await headlines()).map((headline) => headline.split(' ')[0]).join()).toBe(
    'Metals,Copper,Unused,Others,Quillmere,Port',
  );
  await api.editNote({ note, summary: 'Stay long.' });
  await api.editNoteItem({ item: items[0], view: HOSTILE });
  await expect(api.exportNote({ note, file: path('no/note.md'), send: true })).rejects.toThrow(/folder does not exist/);
  expect((await api.note({})).sentAt).toBeNull();
  await api.exportNote({ note, file: path('note.txt'), send: true });
  await api.saveNoteTemplate({ firm: 'Another firm' });

  for (const format of ['txt', 'md', 'html', 'docx', 'eml']) {
    const bytes = readFileSync((await api.exportNote({ note, file: path(`note.${format}`) })).file);
    const mail = format === 'eml' && (await PostalMime.parse(bytes));
    const text = format === 'docx' ? (await read('back.docx', bytes)).articles[0].body : mail.html || String(bytes);
    for (const part of ['霁禾 Securities', 'Stay long.', 'Metals', '91,400 tonnes', 'onerror=y', 'Not advice.', 'UTC'])
      expect(text, format).toContain(part);
    expect(text, format).not.toMatch(/Unused|suggested/);
    if (!['txt', 'docx'].includes(format)) expect(text, format).not.toContain('<img src=x');
    if (mail) expect(mail.attachments).toMatchObject([{ mimeType: 'image/png', related: true }]);
  }
});

const FIFTEEN = {
  en: (i) => ({
    title: `Company number ${i} raises its forecast as orders beat what analysts had expected`,
    body: `Maker ${i} said on Monday that it now expects revenue of ${100 + i} million dollars this year, up from an earlier forecast of ${90 + i} million, after strong demand in Asia. Shares rose ${i} percent.`,
    view: 'Better than we expected, and we keep our overweight.',
  }),
  zh: (i) => ({
    title: `第${i}号公司：上半年净利润同比增长${10 + i}% 拟每10股派发现金红利${i}元`,
    body: `公司公告，上半年实现营业收入${100 + i}.25亿元，同比增长12.4%；归属于上市公司股东的净利润${i}.31亿元，主要受益于海外订单增长。经营现金流同比改善${i}%。`,
    view: '好于我们的预期，短期利好板块情绪，维持增持评级。',
  }),
};

test.each(['en', 'zh'])('fifteen events with a view each print on one A4 page (%s), emoji too', async (language) => {
  const { api, path } = freshService();
  const { note } = await api.startNote({ language });
  for (let i = 0; i < 15; i++) {
    const { title, body, view } = FIFTEEN[language](i + 1);
    if (i % 5 === 0) await api.addNoteItem({ note, kind: 'section', headline: `Section ${i}` });
    const { item } = await api.addNoteItem({ note, kind: 'event', headline: title });
    await api.editNoteItem({ item, facts: body, view, continued: true });
  }
  await api.editNote({ note, summary: `${FIFTEEN[language](0).body} 🚀` });
  const pdf = readFileSync((await api.exportNote({ note, file: path('note.pdf') })).file, 'latin1');
  expect(pdf.match(/\/Type \/Page\b/g)).toHaveLength(1);
  expect(pdf).toMatch(/MediaBox \[0 0 59[45][.\d]* 84[12]/);
  expect(pdf).toContain('NotoEmoji');
});

test('the command line drafts, edits, sends and finds a note', async () => {
  const { path, close } = await morning();
  await close();
  const tagwire = (...words) =>
    execFileSync(process.execPath, [join(PROGRAM_FOLDER, 'cli.js'), '--library', path('library'), 'note', ...words], {
      encoding: 'utf8',
    });
  tagwire('add', 'copper', '--view', 'We would buy.');
  expect(tagwire('draft', '--events', '2')).toBe('Added 1 event to the draft.\n');
  expect(tagwire('move', '1')).toMatch(/\n2\. Copper stocks fall again\n.*\nView: We would buy\./);
  expect(tagwire('export', '--out', path('note.md'))).toMatch(/2 events .* marked the note as sent/);
  expect(JSON.parse(tagwire('list', 'would', '--json'))).toMatchObject({ events: 2, sentAt: expect.any(String) });
});
