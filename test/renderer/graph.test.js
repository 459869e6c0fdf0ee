import { expect, test } from 'vitest';
import { arrowOutline } from '../../src/renderer/graph/arrow';
import { OTHERS, namingTags, opensOnCommunities } from '../../src/renderer/graph/communities';
import { buildGraph } from '../../src/renderer/graph/model';
import { areInOrder } from '../../src/renderer/graph/periods';

test.each([0.5, 3, 12])('an arrow %d wide has heads that stand clear of its line, where it points', (width) => {
  const corners = (start) => arrowOutline({ x: 0, y: 0 }, { x: 200, y: 0 }, width, { start, end: true });
  const barbs = (start) => corners(start).filter(({ y }) => Math.abs(y) > width + 2);
  expect(barbs(false).map(({ x }) => x > 100)).toEqual([true, true]);
  expect(barbs(true).map(({ x }) => x > 100)).toEqual([true, true, false, false]);
  expect(corners(false).filter(({ x }) => x === 200)).toEqual([{ x: 200, y: 0 }]);
});

test.each([
  ['01 07 08 14', true],
  ['- 07 08 -', true],
  ['08 14 01 07', false],
  ['01 08 08 14', false],
  ['07 01 08 14', false],
  ['01 07 14 08', false],
  ['- - 08 14', false],
  ['01 07 - 14', false],
])('periods on the days %s can be compared: %s', (text, expected) => {
  const days = text.split(' ').map((day) => (day === '-' ? '' : `2026-03-${day}`));
  expect(areInOrder(days.slice(0, 2), days.slice(2))).toBe(expected);
});

test('the commonest tags are named at first sight, though they go with no other', () => {
  const tags = Array.from({ length: 40 }, (_, i) => ({ name: `tag ${i}`, count: i < 2 ? 300 : 50 - i }));
  const pairs = [2, 4, 6].map((i) => [i, i + 1, 30]);
  const graph = buildGraph({ articles: 2000, tagged: 2000, tags, pairs });
  expect(opensOnCommunities(graph)).toBe(true);
  expect(graph.communities.slice(3).map((own) => [own.rank, ...namingTags(own)])).toEqual([
    [3, 'tag 0'],
    [4, 'tag 1'],
    [OTHERS, 'tag 8', 'tag 9', 'tag 10'],
  ]);
  expect(opensOnCommunities(buildGraph({ articles: 2000, tagged: 2000, tags, pairs: [] }))).toBe(false);
});
