import { writeFileSync } from 'node:fs';
import { utils, write } from '@e965/xlsx';
import { expect, test } from 'vitest';
import { readWatchlist } from '../../../src/main/ingest/watchlist';
import { workspace } from '../../support/workspace';

async function namesIn(name, contents) {
  const file = workspace().path(name);
  writeFileSync(file, contents);
  return (await readWatchlist(file)).map((company) => company.name);
}

test('a list is found behind a cover sheet', async () => {
  const book = utils.book_new();
  utils.book_append_sheet(book, utils.aoa_to_sheet([['Exported from a terminal']]), 'Cover');
  utils.book_append_sheet(
    book,
    utils.aoa_to_sheet([
      ['简称', '代码'],
      ['霁禾银行', '000001'],
    ]),
    'List',
  );
  expect(await namesIn('list.xlsx', write(book, { type: 'buffer' }))).toEqual(['霁禾银行']);
});

test('a signature, a fence and control characters are no part of a list', async () => {
  const text = '```\n证券代码,证券简称\n000001.SZ,霁禾银行\u0007\n000002.SZ,青岚地产\n```\n数据来源：Wind,\n';
  expect(await namesIn('list.csv', text)).toEqual(['霁禾银行', '青岚地产']);
});
