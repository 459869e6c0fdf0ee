import { t } from 'i18next';
import { isTold, type TagEstimate } from '../../shared/quality';
import { OTHERS, namingTags, type Community } from './communities';
import type { LabelGraph, TagNode } from './model';

export const COLORINGS = ['community', 'f1', 'tail'] as const;
export type Coloring = (typeof COLORINGS)[number];

// These hold up on both the light and the dark background.
// prettier-ignore
const COMMUNITIES = [
  '#4c7be8', '#e0862b', '#2fa37b', '#d9546b', '#9268d8', '#2aa5c4', '#b39a1f', '#d669b8', '#7c9a3d', '#a5734e',
  '#7fb2e8', '#e8ad6b', '#6cc48f', '#ec8f9c', '#b99bea', '#2d7f86', '#c4503a', '#5c62b8', '#a04f8a',
];
const GREY = '#98a1b0';
const SCORES = [
  { from: 0.8, color: '#2f6fe0', name: '≥ 80' },
  { from: 0.6, color: '#7fb2e8', name: '60–80' },
  { from: 0.4, color: '#eab04f', name: '40–60' },
  { from: 0, color: '#d9543f', name: '< 40' },
];
export const TREND_COLORS = { new: '#d9546b', growing: '#e0862b' };

/** One line of the legend. */
export interface Key {
  color: string;
  name: string;
  isLine?: boolean;
  community?: number;
}

export interface Palette {
  colorOf: (node: TagNode) => string;
  legend: Key[];
}

export const communityColor = (rank: number) => COMMUNITIES[rank] ?? GREY;

export const communityName = (community: Community) =>
  community.rank === OTHERS
    ? t('graph.othersLike', { tags: namingTags(community).join(' · ') })
    : namingTags(community).join(' · ');

/** Null where there is too little to tell. */
export function f1Of(metrics: Map<string, TagEstimate>, name: string): number | null {
  const tag = metrics.get(name);
  return tag && isTold(tag.verdict) ? tag.f1 : null;
}

export function paletteFor(
  coloring: Coloring,
  { communities }: LabelGraph,
  metrics: Map<string, TagEstimate>,
  tailBelow: number,
): Palette {
  if (coloring === 'f1') {
    const colorOf = ({ name }: TagNode) =>
      SCORES.find(({ from }) => (f1Of(metrics, name) ?? -1) >= from)?.color ?? GREY;
    return { colorOf, legend: [...SCORES, { color: GREY, name: t('figures.notMeasured') }] };
  }
  if (coloring === 'tail') {
    const [head, tail] = COMMUNITIES as [string, string];
    return {
      colorOf: ({ name, count }) => ((metrics.get(name)?.trainCount ?? count) < tailBelow ? tail : head),
      legend: [
        { color: head, name: t('quality.head') },
        { color: tail, name: t('figures.tailMacroF1') },
      ],
    };
  }
  return {
    colorOf: ({ community }) => communityColor(community),
    legend: communities.map((own) => ({
      color: communityColor(own.rank),
      name: communityName(own),
      community: own.rank,
    })),
  };
}
