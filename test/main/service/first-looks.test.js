import { expect, test } from 'vitest';
import { freshService } from '../../support/workspace';

test('new tags take the colours that are least used', async () => {
  const { api } = freshService();
  await api.saveTag({ tag: 'Own', color: 'green' });
  await api.addTags({ tags: Array.from({ length: 11 }, (_, i) => ({ name: `Topic ${i}`, description: '' })) });
  const colors = async () => new Set((await api.tags({})).map(({ color }) => color));
  expect((await colors()).size).toBe(12);
  await api.deleteTag({ tag: 'Topic 3' });
  await api.saveTag({ tag: 'Later' });
  expect((await colors()).size).toBe(12);
});

test('a file of plain ASCII is shown as UTF-8', async () => {
  const { api, file } = freshService();
  const preview = await api.previewFile({ file: file('a.csv', 'title,body\nOil rises,Brent gained.\n') });
  expect(preview.encoding).toBe('utf-8');
});

test('an item that a feed took from another publisher is credited to it', async () => {
  const { api, file } = freshService();
  const rss = `<rss><channel><title>Digest</title>
    <item><title>Oil rises</title><source url="https://a.example/">Quill Post</source><author>The desk</author></item>
    <item><title>Gold falls</title><source url="https://b.example/">Digest</source></item></channel></rss>`;
  const atom = `<feed xmlns="http://www.w3.org/2005/Atom"><title>Planet</title>
    <entry><title>Rates held</title><source><id>x</id><title>Harrowfen Times</title></source></entry></feed>`;
  await api.importFiles({ files: [file('a.xml', rss), file('b.xml', atom)] });
  const bylines = [];
  for (const query of ['oil', 'gold', 'rates'])
    bylines.push((await api.details({ article: (await api.search({ query }))[0] })).author);
  expect(bylines).toEqual(['Quill Post · The desk', null, 'Harrowfen Times']);
});
