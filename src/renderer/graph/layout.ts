import cytoscape, { type Position } from 'cytoscape';
import fcose from 'cytoscape-fcose';
import { otherEnd, type LabelGraph, type Link, type TagNode } from './model';

cytoscape.use(fcose);

/** Each way of showing the tags has its own places. */
const STORED_AS = { all: 'graphPlaces', community: 'graphPlacesInCommunities', rising: 'graphPlacesOfRising' };
export type Arrangement = keyof typeof STORED_AS;
/** Forces are slow, so only the commonest tags are laid out by them. The rest settle beside their neighbours. */
const MOST_BY_FORCE = 130;
const CELL = 56;
const ROW = { width: 110, height: 80 };
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

export type Places = Map<string, Position>;

export const spiral = ({ x, y }: Position, turn: number, spacing: number): Position => ({
  x: x + spacing * Math.sqrt(turn) * Math.cos(turn * GOLDEN_ANGLE),
  y: y + spacing * Math.sqrt(turn) * Math.sin(turn * GOLDEN_ANGLE),
});

/** Windows and names are both wider than they are high. */
const widened = ({ x, y }: Position) => ({ x: 1.25 * x, y });

/** Many tags start with each community in a heap of its own. */
function byForce(nodes: TagNode[], links: Link[]): Places {
  const members = new Map(nodes.map((node, i) => [node, String(i)]));
  const seen = new Map<number, number>();
  const start = ({ community }: TagNode) => {
    const turn = seen.set(community, (seen.get(community) ?? 0) + 1).get(community)!;
    return spiral(spiral({ x: 0, y: 0 }, Math.min(community, 12), 230), turn, 40);
  };
  const closeness = (link: Link) => link.forward * link.backward;
  const ties = new Set(
    nodes.flatMap((node) =>
      links
        .filter((link) => (link.from === node || link.to === node) && members.has(otherEnd(link, node)))
        .sort((a, b) => closeness(b) - closeness(a))
        .slice(0, 3),
    ),
  );
  const engine = cytoscape({
    headless: true,
    styleEnabled: true,
    style: [{ selector: 'node', style: { width: 60, height: 40 } }],
    layout: { name: 'preset' },
    elements: [
      ...nodes.map((node) => ({ data: { id: members.get(node) }, position: start(node) })),
      ...[...ties].map(({ from, to }) => ({
        data: { source: members.get(from), target: members.get(to), far: from.community !== to.community },
      })),
    ],
  });
  const isCrowded = nodes.length > MOST_BY_FORCE / 2;
  const options: fcose.FcoseLayoutOptions = {
    name: 'fcose',
    quality: 'proof',
    // A few tags come out with fewer crossings from a start of the layout's own.
    randomize: !isCrowded && nodes.length > 2,
    animate: false,
    fit: false,
    tile: false,
    numIter: 300,
    gravity: isCrowded ? 0.6 : 0.15,
    gravityRange: isCrowded ? 1 : 2,
    nodeRepulsion: () => 9000,
    idealEdgeLength: (edge) => (edge.data('far') ? 130 : isCrowded ? 45 : 60),
    edgeElasticity: (edge) => (edge.data('far') ? 0.1 : 0.45),
  };
  engine.layout(options).run();
  const places: Places = new Map(
    nodes.map((node) => [node.name, widened(engine.getElementById(members.get(node)!).position())]),
  );
  engine.destroy();
  return places;
}

/** Tags with no link go in rows below the others, commonest first. */
function inRows(nodes: TagNode[], others: Position[]): Places {
  const xs = others.length > 0 ? others.map(({ x }) => x) : [0];
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const top = Math.max(0, ...others.map(({ y }) => y)) + 1.5 * ROW.height;
  const columns = Math.ceil(Math.max((right - left) / ROW.width, Math.sqrt(1.5 * nodes.length)));
  return new Map(
    nodes.map(({ name }, i) => [
      name,
      {
        x: (left + right) / 2 + ROW.width * ((i % columns) - (columns - 1) / 2),
        y: top + ROW.height * Math.floor(i / columns),
      },
    ]),
  );
}

/** Gives each tag that has no place the nearest free one to its strongest neighbour, and moves no other. */
function settle(nodes: TagNode[], places: Places): void {
  const cellOf = ({ x, y }: Position) => `${Math.round(x / CELL)} ${Math.round(y / CELL)}`;
  const taken = new Set<string>();
  for (const { name } of nodes) {
    const place = places.get(name);
    if (place) taken.add(cellOf(place));
  }
  const turns = new Map<Position | undefined, number>();
  for (const node of nodes.filter(({ name }) => !places.has(name))) {
    const anchor = node.links.map((link) => places.get(otherEnd(link, node).name)).find(Boolean);
    for (let turn = turns.get(anchor) ?? 1; !places.has(node.name); turn++) {
      const { x, y } = spiral(anchor ?? { x: 0, y: 0 }, turn, CELL / 2);
      const place = { x: CELL * Math.round(x / CELL), y: CELL * Math.round(y / CELL) };
      if (!taken.has(cellOf(place))) places.set(node.name, place);
      taken.add(cellOf(place));
      turns.set(anchor, turn);
    }
  }
}

export const savePlaces = (kind: Arrangement, places: Places) =>
  localStorage.setItem(STORED_AS[kind], JSON.stringify([...places]));

export const forgetPlaces = (kind: Arrangement) => localStorage.removeItem(STORED_AS[kind]);

/** Tags stay where they were on the last visit, unless many of the commonest are new. */
export function placesFor(kind: Arrangement, { nodes, links }: LabelGraph): Places {
  const places: Places = new Map(JSON.parse(localStorage.getItem(STORED_AS[kind]) ?? '[]') as [string, Position][]);
  const core = nodes.slice(0, MOST_BY_FORCE);
  const isStale = core.filter(({ name }) => places.has(name)).length < core.length / 2;
  if (isStale) {
    for (const { name } of nodes) places.delete(name);
    const ends = new Set(links.flatMap(({ from, to }) => [from, to]));
    const forced = byForce(
      core.filter((node) => ends.has(node)),
      links,
    );
    const loose = inRows(
      core.filter((node) => !ends.has(node)),
      [...forced.values()],
    );
    for (const [name, place] of [...forced, ...loose]) places.set(name, place);
  }
  settle(nodes, places);
  savePlaces(kind, places);
  return places;
}

/** A tag in the middle, and its neighbours around it by community. */
export function placesAround(focus: TagNode, { nodes }: LabelGraph): Places {
  const ring = nodes.filter((node) => node !== focus).sort((a, b) => a.community - b.community || 0);
  const radius = Math.max(140, 13 * ring.length);
  const at = (i: number) => ({
    x: 1.1 * radius * Math.cos((2 * Math.PI * i) / ring.length),
    y: radius * Math.sin((2 * Math.PI * i) / ring.length),
  });
  return new Map([[focus.name, { x: 0, y: 0 }], ...ring.map(({ name }, i) => [name, at(i)] as const)]);
}
