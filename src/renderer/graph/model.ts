import type { Cooccurrence } from '../../shared/quality';
import { strongerThanChance } from './chance';
import { OTHERS, findCommunities, type Community } from './communities';

/** What the graph opens with. */
const OPENING = { tags: 110, linksATag: 1.4 };
/** A link has grown if it is this much commoner, and this many standard deviations above what was expected. */
const GROWTH = { ratio: 1.5, deviations: 2, leastCount: 3 };

export interface TagNode {
  name: string;
  count: number;
  /** Its community's rank. */
  community: number;
  /** Only those that are stronger than chance. */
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
  /** Whether the two meet more often than chance would explain. */
  isStrong: boolean;
  /** Only when two periods are compared. */
  before?: number;
  surprise?: number;
  trend?: 'new' | 'growing';
}

export interface LabelGraph {
  articles: number;
  /** Only when two periods are compared. */
  earlierArticles?: number;
  /** Commonest first. */
  nodes: TagNode[];
  /** Strongest first. */
  links: Link[];
  communities: Community[];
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

export function buildGraph({ articles, tagged, tags, pairs }: Cooccurrence, earlier?: Cooccurrence): LabelGraph {
  const all = tags.map((tag): TagNode => ({ ...tag, community: OTHERS, links: [] }));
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
        isStrong: false,
      };
    })
    .sort((a, b) => b.forward - a.forward || b.count - a.count);
  for (const link of strongerThanChance(links, tags.length, tagged)) link.isStrong = true;
  const strong = links.filter(({ isStrong }) => isStrong);
  for (const link of strong) for (const end of [link.from, link.to]) end.links.push(link);
  const nodes = all.toSorted((a, b) => b.count - a.count);
  if (earlier) markTrends(links, articles, earlier);
  return { articles, earlierArticles: earlier?.articles, nodes, links, communities: findCommunities(nodes, strong) };
}

/** One community's tags, and the links among them. */
export function partOf(graph: LabelGraph, { rank, nodes }: Community): LabelGraph {
  const links = graph.links.filter(({ from, to }) => from.community === rank && to.community === rank);
  return { ...graph, nodes, links };
}

/** A tag that has this many times the articles of another has enough to teach a model about it. */
const LENDS_FROM = 2;

/** The links to the commoner tags that tell most about a tag, by how much of it they cover and how far they raise its odds. */
export const lendersOf = (node: TagNode) =>
  node.links
    .filter((link) => otherEnd(link, node).count >= LENDS_FROM * node.count)
    .sort((a, b) => b.forward * Math.log(b.lift) - a.forward * Math.log(a.lift));

/** Enough to see the themes, and few enough to read. */
export function openingCuts({ nodes, links }: LabelGraph): Cuts {
  const leastCount = (nodes[OPENING.tags]?.count ?? 0) + 1;
  const among = links.filter(({ from, isStrong }) => isStrong && from.count >= leastCount);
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
    (link) =>
      link.isStrong && !always.has(link) && link.forward >= leastChance && isShown(link.from) && isShown(link.to),
  );
  const members = new Set(graph.nodes);
  const linked = new Set(passing.flatMap(({ from, to }) => [from, to]));
  const nodes = graph.nodes.filter(isShown);
  // A tag whose links are all under the cut keeps its closest, or it would seem to go with nothing.
  const closest = nodes.flatMap((node) =>
    linked.has(node) || ends.has(node)
      ? []
      : (node.links.find((link) => members.has(otherEnd(link, node)) && isShown(otherEnd(link, node))) ?? []),
  );
  return { ...graph, nodes, links: [...new Set([...always, ...passing.slice(0, MOST_LINKS_DRAWN), ...closest])] };
}
