import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { freshService } from '../../support/workspace';

const titles = async (find, query) => (await find(query)).map(({ title }) => title).sort();

test.each(['csv', 'jsonl', 'xlsx'])('stars, archive marks and undecided tags survive %s', async (format) => {
  const [{ api, add, act, find, path }, other] = [freshService(), freshService()];
  await add('a.jsonl', [
    { title: 'Oil rises', labels: ['crude'] },
    { title: 'Gold falls', labels: [], undecided: ['C#, or not'] },
    { title: 'Tin is flat' },
  ]);
  const [[oil], [tin]] = [await find('oil'), await find('tin')];
  await act(oil.key, { type: 'mark', mark: 'starred', on: true });
  await act(tin.key, { type: 'mark', mark: 'archived', on: true });
  await act(tin.key, { type: 'decide', tag: 'metals', verdict: 'confirm' });
  const { file } = await api.exportArticles({ file: path(`out.${format}`) });

  expect(await api.importFiles({ files: [file] })).toMatchObject({ added: 0, updated: 0 });
  await other.api.importFiles({ files: [file] });
  expect(Object.fromEntries((await other.find()).map((article) => [article.title, article]))).toMatchObject({
    'Oil rises': { reviewed: true, undecided: ['metals'], starred: true, archived: false },
    'Gold falls': { reviewed: true, undecided: ['C#, or not', 'metals'], starred: false },
    'Tin is flat': { reviewed: false, undecided: [], archived: true },
  });
});

test('a file corrects the stars that a file gave, and never the analyst', async () => {
  const { add, act, find } = freshService();
  const day = (...stars) =>
    add(
      'a.csv',
      `title,starred\n${['Oil rises', 'Gold falls', 'Tin is flat'].map((title, i) => `${title},${stars[i]}`).join('\n')}`,
    );
  await day('yes', '1', 'no');
  expect(await titles(find, 'is:starred')).toEqual(['Gold falls', 'Oil rises']);
  await act((await find('oil'))[0].key, { type: 'mark', mark: 'starred', on: false });
  await act((await find('tin'))[0].key, { type: 'mark', mark: 'starred', on: true });
  expect(await day('yes', '1', 'no')).toMatchObject({ unchanged: 3 });
  expect(await day('yes', '0', 'no')).toMatchObject({ updated: 1 });
  expect(await titles(find, 'is:starred')).toEqual(['Tin is flat']);
});

test.each(['csv', 'xlsx'])('what is too long for a cell of %s goes on in named columns', async (format) => {
  const [{ api, add, path }, other] = [freshService(), freshService()];
  const cutAt = (edge) => 'x'.repeat(32_000 - edge.length) + edge;
  const body = `${cutAt(' ')}${cutAt('')}=1${cutAt('').slice(3)}😀${'很长 '.repeat(9000)}end`;
  const long = { title: 'Long', body, analyst_note: `${cutAt('')} \n'=mine` };
  await add('a.jsonl', [{ title: 'Short', body: 'Brief.' }, long, { title: 'Short too' }]);
  const { file, articles } = await api.exportArticles({ file: path(`out.${format}`) });
  expect(articles).toBe(3);
  expect(await other.api.importFiles({ files: [file] })).toMatchObject({ added: 3, unusedColumns: [] });
  expect(await other.find('long')).toMatchObject([{ body, note: long.analyst_note }]);
  if (format !== 'csv') return;
  // The parser refuses rows of unequal length, as pandas does.
  const rows = parse(readFileSync(file), { bom: true });
  expect(rows[0].slice(-4)).toEqual(['body_2', 'body_3', 'body_4', 'analyst_note_2']);
  expect(Math.max(...rows.flat().map((cell) => cell.length))).toBeLessThanOrEqual(32_767);
});
