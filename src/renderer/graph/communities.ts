import Graph from 'graphology';
import louvain from 'graphology-communities-louvain';
import { seededRandom } from '../../shared/random';
import type { LabelGraph, Link, TagNode } from './model';

/** No more can be taken in at once. The smaller ones go among the other tags. */
export const MOST_COMMUNITIES = 19;
/** The community of the tags that have none. */
export const OTHERS = Infinity;
const NAMING_TAGS = 3;
/** A graph with no more tags than this is read best whole. */
const FEW_TAGS = 30;
const ENOUGH_COMMUNITIES = 3;
/** In a large graph, this many of the commonest tags are named even if they go with no other. */
const ALWAYS_NAMED = 5;

export interface Community {
  rank: number;
  /** Commonest first. */
  nodes: TagNode[];
}

const closeness = ({ forward, backward }: Link) => Math.sqrt(forward * backward);

/** Gives each tag its community, numbered from the one with most articles, with lone tags last. `nodes` must be commonest first. */
export function findCommunities(nodes: TagNode[], links: Link[]): Community[] {
  const graph = new Graph({ type: 'undirected' });
  const places = new Map(nodes.map((node, i) => [node, graph.addNode(i)]));
  for (const link of links) graph.addEdge(places.get(link.from), places.get(link.to), { weight: closeness(link) });
  const found = louvain(graph, { rng: seededRandom(1) });
  const groups = new Map<number, TagNode[]>();
  nodes.forEach((node, i) => groups.set(found[i]!, [...(groups.get(found[i]!) ?? []), node]));
  const articlesIn = (group: TagNode[]) => group.reduce((sum, { count }) => sum + count, 0);
  const commonest = nodes.length > FEW_TAGS ? nodes.slice(0, ALWAYS_NAMED) : [];
  const named = [...groups.values()]
    .filter((group) => group.length > 1 || commonest.includes(group[0]!))
    .sort((a, b) => articlesIn(b) - articlesIn(a))
    .slice(0, MOST_COMMUNITIES)
    .sort((a, b) => Number(a.length === 1) - Number(b.length === 1))
    .map((group, rank) => ({ rank, nodes: group }));
  for (const { rank, nodes: members } of named) for (const node of members) node.community = rank;
  const others = nodes.filter(({ community }) => community === OTHERS);
  return others.length > 0 ? [...named, { rank: OTHERS, nodes: others }] : named;
}

/** A community goes by its commonest tags. */
export const namingTags = ({ nodes }: Community) => nodes.slice(0, NAMING_TAGS).map(({ name }) => name);

export const opensOnCommunities = ({ nodes, communities }: LabelGraph) =>
  nodes.length > FEW_TAGS &&
  communities.filter((own) => own.rank !== OTHERS && own.nodes.length > 1).length >= ENOUGH_COMMUNITIES;

export interface Tie {
  ends: [Community, Community];
  weight: number;
}

/** Each community's closest other, by the links between their tags. */
export function tiesOf({ communities }: LabelGraph): Tie[] {
  const ties = new Map<string, Tie>();
  for (const own of communities.filter(({ rank }) => rank !== OTHERS)) {
    const weights = new Map<number, number>();
    for (const link of own.nodes.flatMap(({ links }) => links))
      for (const { community } of [link.from, link.to])
        if (community !== own.rank && community !== OTHERS)
          weights.set(community, (weights.get(community) ?? 0) + closeness(link));
    const [closest] = [...weights].sort((a, b) => b[1] - a[1]);
    if (closest)
      ties.set([own.rank, closest[0]].sort((a, b) => a - b).join(), {
        ends: [own, communities[closest[0]]!],
        weight: closest[1],
      });
  }
  return [...ties.values()];
}
