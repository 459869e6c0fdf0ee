import { utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { freshService, problem } from '../../support/workspace';

const sheet = (title, date) => `甲,Desk,date\n${title},crude,${date} 09:00\n`;
const CHOICES = { columns: { 甲: 'title', Desk: 'tags' }, timeZone: 'Asia/Tokyo' };

test('a daily table is read as it was the day before, also in a watched folder', async () => {
  const { api, add, file, find, path } = freshService();
  const first = file('Desk 13 Mar.csv', sheet('Oil', '13/03/2026'));
  expect(await api.previewFile({ file: first })).toMatchObject({ obstacle: { code: 'noTextColumn' } });
  await api.importFiles({ files: [first], byFile: { [first]: CHOICES } });

  const next = file('watched/Desk 1 Apr (2).csv', sheet('Gas', '01/04/2026'));
  expect(await api.previewFile({ file: next })).toMatchObject({ obstacle: null, recalled: { isSure: true } });
  utimesSync(next, 1, 1);
  await api.watchFolder({ file: path('watched') });
  await api.scanFolders({});
  const [gas] = await find('gas');
  expect([gas.confirmed, Date.parse(gas.published)]).toEqual([['crude'], Date.parse('2026-04-01T00:00Z')]);

  // Another series shares the columns, but not the zone or the order of day and month.
  const other = file('other.csv', sheet('Tin', '01/04/2026'));
  expect(await api.previewFile({ file: other })).toMatchObject({
    articles: [{ title: 'Tin' }],
    obstacle: { code: 'ambiguousDates' },
    recalled: { isSure: false },
  });
  await expect(add('Desk 2 Apr.csv', '甲,Desk\nTin,crude\n')).rejects.toMatchObject(problem('noTextColumn'));
});

test('a script’s options hold for its own run, unless they name the text', async () => {
  const { add, find } = freshService();
  await add('a.csv', 'title,category\nOil,Sport', { columns: { category: 'tags' } });
  await add('a.csv', 'title,category\nGas,Sport');
  await add('b.csv', sheet('Tin', '2026-03-02'), CHOICES);
  await add('c.csv', sheet('Zinc', '2026-03-03'));
  expect([await find('gas'), await find('zinc')]).toMatchObject([[{ confirmed: [] }], [{ confirmed: ['crude'] }]]);
});

const desk = (...rows) => `Blurb,Who,When,Extra\n${rows.join('\n')}`;
const MONDAY = desk(
  'Quillmere agrees to buy Harrowfen,Li,02/03/2026,',
  'Tarnwick cuts its outlook again,Li,02/03/2026,',
);
const TUESDAY = desk(
  'Pell cuts,Li of the rates desk in Hong Kong,03/03/2026,',
  'Orr sells,Jo of the credit desk in Leeds,03/03/2026,',
);

test('roles that were guessed and accepted are not guessed again', async () => {
  const { api, file } = freshService();
  const first = file('desk-0302.csv', MONDAY);
  await api.importFiles({ files: [first], byFile: { [first]: { dateOrder: 'dmy' } } });
  const preview = (contents) => api.previewFile({ file: file('desk-0303.csv', contents) });
  const known = { obstacle: null, recalled: { isSure: true } };
  expect(await preview(TUESDAY)).toMatchObject({
    ...known,
    articles: [{ title: 'Pell cuts', body: '' }, { title: 'Orr sells' }],
  });
  expect(await preview(desk('Pell cuts,Li,04/03/2026,'))).toMatchObject({
    ...known,
    articles: [{ published: expect.any(Number) }],
  });
  // A column that was empty has not been judged yet.
  expect(await preview(desk('Pell cuts,Li,04/03/2026,https://example.com/1'))).toMatchObject({
    recalled: { isSure: false },
  });
});

test('one preview that is accepted for several files gives them its roles', async () => {
  const { api, file, find } = freshService();
  const files = [file('desk-0302.csv', MONDAY), file('desk-0303.csv', TUESDAY)];
  await api.importFiles({ files, byFile: Object.fromEntries(files.map((own) => [own, { dateOrder: 'dmy' }])) });
  expect(await find('pell')).toMatchObject([{ title: 'Pell cuts' }]);
});
