// The opening picture: a disc for each community, with a dot for each of its tags.
import type { ElementDefinition, Position } from 'cytoscape';
import { t } from 'i18next';
import { communityColor, type Palette } from './colors';
import { OTHERS, namingTags, tiesOf, type Community, type Tie } from './communities';
import { nodeId, widthOf } from './drawing';
import { spiral } from './layout';
import type { LabelGraph } from './model';

const CELL = { width: 210, height: 196 };
const MOST_DOTS = 44;
const DOT_SPACING = 8;
const FONT_SIZE = 15;
/** In widths of a Chinese character. */
const LONGEST_LINE = 12.5;

export const communityId = (rank: number) => `community ${rank}`;

/** On a grid, so that no names can touch, with each as near as can be to those that it is tied to. */
function cellsFor(communities: Community[], ties: Tie[]): Map<Community, Position> {
  const columns = Math.ceil(Math.sqrt(1.2 * communities.length));
  const rows = Math.ceil(communities.length / columns);
  const cells = Array.from({ length: columns * rows }, (_, i) => {
    const row = Math.floor(i / columns);
    return {
      x: CELL.width * ((i % columns) + (row % 2) / 2 - (columns - 0.5) / 2),
      y: CELL.height * (row - (rows - 1) / 2),
    };
  });
  const places = new Map(communities.map((community, i) => [community, cells[i]!]));
  const length = () =>
    ties.reduce((sum, { ends }) => {
      const [a, b] = ends.map((end) => places.get(end)!) as [Position, Position];
      // A line that ran through a third disc would seem to tie that one too.
      const crosses = cells.some(({ x, y }) => Math.hypot((a.x + b.x) / 2 - x, (a.y + b.y) / 2 - y) < 1);
      return sum + (crosses ? 4 : 1) * ((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
    }, 0);
  const named = communities.filter(({ rank }) => rank !== OTHERS);
  function swap(a: Community, b: Community): void {
    const place = places.get(a)!;
    places.set(a, places.get(b)!).set(b, place);
  }
  for (let [shortest, before] = [length(), Infinity]; shortest < before;) {
    before = shortest;
    for (const a of named)
      for (const b of named) {
        swap(a, b);
        if (length() < shortest) shortest = length();
        else swap(a, b);
      }
  }
  return places;
}

function clipped(text: string): string {
  const letters = Array.from(text);
  while (widthOf(letters.join('')) > LONGEST_LINE) letters.splice(-2, 2, '…');
  return letters.join('');
}

function captionOf(community: Community): string {
  const count = t('graph.tagCount', { count: community.nodes.length });
  if (community.rank === OTHERS)
    return [t('graph.others'), clipped(namingTags(community).join(' · ')), count].join('\n');
  const [first, ...rest] = namingTags(community);
  if (rest.length === 0) return clipped(first!);
  const lines =
    widthOf(`${first} · ${rest[0]}`) > LONGEST_LINE ? [first, rest.join(' · ')] : [`${first} · ${rest[0]}`, rest[1]];
  return [...lines.flatMap((line) => (line ? clipped(line) : [])), count].join('\n');
}

export function overviewElements(graph: LabelGraph, { colorOf }: Palette): ElementDefinition[] {
  const ties = tiesOf(graph);
  const places = cellsFor(graph.communities, ties);
  const most = graph.nodes[0]!.count;
  const heaviest = Math.max(...ties.map(({ weight }) => weight));
  return [
    ...graph.communities.flatMap((community) => {
      const [place, dots] = [places.get(community)!, community.nodes.slice(0, MOST_DOTS)];
      const disc = {
        data: {
          id: communityId(community.rank),
          name: captionOf(community),
          color: communityColor(community.rank),
          size: 2 * DOT_SPACING * Math.sqrt(dots.length) + 22,
          fontSize: FONT_SIZE,
          halo: FONT_SIZE / 6,
        },
        classes: 'community',
        position: place,
        grabbable: false,
      };
      return [
        disc,
        ...dots.map((node, i) => ({
          data: {
            id: nodeId(node.name),
            name: node.name,
            color: colorOf(node),
            size: 7 + 10 * Math.sqrt(node.count / most),
          },
          classes: 'dot',
          position: spiral(place, i && i + 1, DOT_SPACING),
        })),
      ];
    }),
    ...ties.map(({ ends: [a, b], weight }) => ({
      data: {
        source: communityId(a.rank),
        target: communityId(b.rank),
        width: 1.5 + (5 * weight) / heaviest,
        opacity: 0.25,
      },
      classes: 'tie',
    })),
  ];
}
