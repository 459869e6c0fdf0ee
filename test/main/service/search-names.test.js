import { expect, test } from 'vitest';
import { withTagsRenamed } from '../../../src/shared/query/compose';
import { parseQuery } from '../../../src/shared/query/parse';
import { freshService } from '../../support/workspace';

test('a name is no form of the word that it resembles', async () => {
  const { add, find } = freshService();
  const titles = `corn Corning Boe Boeing Nan Nanning Nanjing hard Harding searing Sears Mar Mars new news read reading
    ramp ramping delist delisted Philip Philips`.split(/\s+/);
  await add(
    'a.jsonl',
    titles.map((title) => ({ title })),
  );
  const forms = { read: ['read', 'reading'], ramp: ['ramp', 'ramping'], delist: ['delist', 'delisted'] };
  for (const title of titles) {
    const expected = Object.values(forms).find((own) => own.includes(title)) ?? [title];
    expect((await find(title.toLowerCase())).map((article) => article.title).sort()).toEqual(expected);
  }
  expect((await find('Reading')).map(({ title }) => title)).toEqual(['reading']);
  expect(await find('corn title:corning')).toEqual([]);
});

test('a search by meaning marks no empty words', async () => {
  const { api } = freshService();
  const { sought } = await api.explainQuery({ query: 'related:"countries that cannot repay their loans 的 这个"' });
  const marked = sought.map(({ text }) => text);
  expect(marked).toContain('repay');
  expect(marked.filter((word) => ['to', 'that', 'their', 'they', 'them', '的', '这个'].includes(word))).toEqual([]);
});

test('fields and states can be typed in Chinese', () => {
  expect(parseQuery('标签:央行 -公司：霁禾 标题:(降息 OR 降准) 状态:未读 不早于:今天')).toEqual(
    parseQuery('tag:央行 -company:霁禾 title:(降息 OR 降准) is:unread after:today'),
  );
  expect(parseQuery('央行:降息')).toMatchObject({ type: 'text', value: '央行:降息' });
  expect(withTagsRenamed('标签：央行', () => '货币')).toBe('tag:货币');
});
