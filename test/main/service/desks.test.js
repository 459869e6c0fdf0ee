import { expect, test } from 'vitest';
import { topicsOfDesk } from '../../../src/shared/desks';
import { news, unread } from '../../support/news';
import { freshService } from '../../support/workspace';

test('the ready-made Defaults tag finds bankruptcies, and no dividends', async () => {
  const { api, add, find } = freshService();
  const failing = ['Quillmere files for bankruptcy', 'Harrowfen defaults on its bonds', 'Velmora is declared bankrupt'];
  const paying = ['Tarnwick sets quarterly payment', 'Oxmere raises its dividend payment', 'Brindle omits a payout'];
  await add('a.jsonl', [...unread(news(200)), ...[...failing, ...paying].map((title) => ({ title }))]);
  await api.addTags({ tags: topicsOfDesk('credit', 'en') });
  await api.train({});
  const found = (await find('tag:Defaults')).map(({ title }) => title);
  expect([...failing, ...paying].filter((title) => found.includes(title))).toEqual(failing);
});
