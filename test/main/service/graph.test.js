import { expect, test } from 'vitest';
import { namingTags, opensOnCommunities } from '../../../src/renderer/graph/communities';
import { buildGraph, lendersOf, openingCuts, partOf, visiblePart } from '../../../src/renderer/graph/model';
import { themedArticles } from '../../support/themes';
import { freshService } from '../../support/workspace';

test('the graph keeps the links that are stronger than chance, and names its communities', async () => {
  const { api, add } = freshService();
  // Untagged news must not make every pair of tags look close.
  await add('a.jsonl', [...themedArticles(1200), ...Array.from({ length: 2000 }, (_, i) => ({ title: `flash ${i}` }))]);
  const graph = buildGraph(await api.cooccurrence({}));
  const themeOf = ({ name }) => name.split(' ')[0];
  const strays = (links) => links.filter(({ from, to }) => themeOf(from) !== themeOf(to));
  const { links } = visiblePart(graph, { ...openingCuts(graph), leastChance: 0 });
  expect(strays(graph.links).length).toBeGreaterThan(100);
  expect([links.length >= 32, strays(links).length <= 0.05 * links.length]).toEqual([true, true]);

  expect(opensOnCommunities(graph)).toBe(true);
  const named = graph.communities.filter(({ nodes }) => nodes.length > 1);
  expect(named.map((community) => namingTags(community)[0]).sort()).toEqual(['banks', 'chips', 'energy', '黄金']);
  for (const community of named) expect(new Set(partOf(graph, community).nodes.map(themeOf)).size).toBe(1);
  const rare = graph.nodes.find(({ name }) => name === 'energy 3');
  expect(lendersOf(rare).map(({ to }) => to.name)).toEqual(['energy']);
});
