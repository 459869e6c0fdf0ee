import Graph from 'graphology';
import louvain from 'graphology-communities-louvain';
import type { Cooccurrence } from '../../shared/quality';
import { seededRandom } from '../../shared/random';

/** What the graph opens with. */
const OPENING = { tags: 110, linksATag: 1.4 };
/** A link has grown if it is this much commoner, and this many standard deviations above what was expected. */
const GROWTH = { ratio: 1.5, deviations: 2, leastCount: 3 };

export interface TagNode {
  name: string;
  count: number;
  /** Numbered from the largest. */
  community: number;
  links: Link[];
}

/** Both directed edges between two tags. `from` is the rarer, so `forward`, p(to | from), is the stronger. */
export interface Link {
  id: string;
  from: TagNode;
  to: TagNode;
  count: number;
  forward: number;
  backward: number;
  lift: number;
  /** Only when two periods are compared. */
  before?: number;
  surprise?: number;
  trend?: 'new' | 'growing';
}

export interface LabelGraph {
  articles: number;
  /** Commonest first. */
  nodes: TagNode[];
  /** Strongest first. */
  links: Link[];
}

export interface Cuts {
  leastCount: number;
  leastChance: number;
}

const pairKey = (a: string, b: string) => JSON.stringify([a, b].sort());

export const otherEnd = ({ from, to }: Link, node: TagNode) => (from === node ? to : from);

function markTrends(links: Link[], articles: number, earlier: Cooccurrence): void {
  const before = new Map(
    earlier.pairs.map(([a, b, count]) => [pairKey(earlier.tags[a]!.name, earlier.tags[b]!.name), count]),
  );
  const share = articles / (articles + earlier.articles);
  for (const link of links) {
    const [now, then] = [link.count, before.get(link.id) ?? 0];
    link.before = then;
    link.surprise = (now - (now + then) * share) / Math.sqrt((now + then) * share * (1 - share)) || 0;
    if (now < GROWTH.leastCount || earlier.articles === 0) continue;
    if (then === 0) link.trend = 'new';
    else if (now / articles >= (GROWTH.ratio * then) / earlier.articles && link.surprise >= GROWTH.deviations)
      link.trend = 'growing';
  }
}

function findCommunities(nodes: TagNode[], links: Link[]): void {
  const graph = new Graph({ type: 'undirected' });
  const places = new Map(nodes.map((node, i) => [node, graph.addNode(i)]));
  for (const { from, to, forward, backward } of links.filter(({ count, lift }) => count > 1 && lift > 1))
    graph.addEdge(places.get(from), places.get(to), { weight: Math.sqrt(forward * backward) });
  const found = louvain(graph, { rng: seededRandom(1) });
  const sizes = new Map<number, number>();
  nodes.forEach((_, i) => sizes.set(found[i]!, (sizes.get(found[i]!) ?? 0) + 1));
  const ranks = new Map(
    [...sizes].sort((a, b) => b[1] - a[1]).map(([community, size], rank) => [community, size > 1 ? rank : Infinity]),
  );
  nodes.forEach((node, i) => (node.community = ranks.get(found[i]!)!));
}

export function buildGraph({ articles, tags, pairs }: Cooccurrence, earlier?: Cooccurrence): LabelGraph {
  const all = tags.map((tag): TagNode => ({ ...tag, community: 0, links: [] }));
  const links = pairs
    .map(([a, b, count]): Link => {
      const [from, to] = [all[a]!, all[b]!].sort((x, y) => x.count - y.count) as [TagNode, TagNode];
      const [forward, backward] = [count / from.count, count / to.count];
      return {
        id: pairKey(from.name, to.name),
        from,
        to,
        count,
        forward,
        backward,
        lift: (forward * articles) / to.count,
      };
    })
    .sort((a, b) => b.forward - a.forward || b.count - a.count);
  for (const link of links) for (const end of [link.from, link.to]) end.links.push(link);
  const nodes = all.toSorted((a, b) => b.count - a.count);
  findCommunities(nodes, links);
  if (earlier) markTrends(links, articles, earlier);
  return { articles, nodes, links };
}

/** Enough to see the themes, and few enough to read. */
export function openingCuts({ nodes, links }: LabelGraph): Cuts {
  const leastCount = (nodes[OPENING.tags]?.count ?? 0) + 1;
  const among = links.filter(({ from }) => from.count >= leastCount);
  const weakest = among[Math.ceil(OPENING.linksATag * Math.min(OPENING.tags, nodes.length))];
  return { leastCount, leastChance: Math.max(0.05, Math.ceil(100 * (weakest?.forward ?? 0)) / 100) };
}

const MOST_NEIGHBOURS = 20;
const MOST_TRENDS = 24;
/** Past this, lines only hide each other. */
const MOST_LINKS_DRAWN = 3000;

export const trendsOf = ({ links }: LabelGraph) =>
  links
    .filter(({ trend }) => trend)
    .sort((a, b) => b.surprise! - a.surprise!)
    .slice(0, MOST_TRENDS);

/** What passes the cuts, with the links that are rising. With a focus, that tag and its closest neighbours instead. */
export function visiblePart(graph: LabelGraph, { leastCount, leastChance }: Cuts, focus?: TagNode): LabelGraph {
  const always = new Set(
    focus ? focus.links.toSorted((a, b) => b.count - a.count).slice(0, MOST_NEIGHBOURS) : trendsOf(graph),
  );
  const ends = new Set([focus, ...[...always].flatMap(({ from, to }) => [from, to])]);
  const isShown = (node: TagNode) => ends.has(node) || (!focus && node.count >= leastCount);
  const passing = graph.links.filter(
    (link) => !always.has(link) && link.forward >= leastChance && isShown(link.from) && isShown(link.to),
  );
  return {
    articles: graph.articles,
    nodes: graph.nodes.filter(isShown),
    links: [...always, ...passing.slice(0, MOST_LINKS_DRAWN)],
  };
}
