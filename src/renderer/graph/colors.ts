import { t } from 'i18next';
import type { TagEstimate } from '../../shared/quality';
import type { LabelGraph, TagNode } from './model';

export const COLORINGS = ['community', 'f1', 'tail'] as const;
export type Coloring = (typeof COLORINGS)[number];

// These hold up on both the light and the dark background.
const COMMUNITIES = [
  '#4c7be8',
  '#e0862b',
  '#2fa37b',
  '#d9546b',
  '#9268d8',
  '#2aa5c4',
  '#b39a1f',
  '#d669b8',
  '#7c9a3d',
  '#a5734e',
];
const GREY = '#98a1b0';
const SCORES = [
  { from: 0.8, color: '#2f6fe0', name: '≥ 80' },
  { from: 0.6, color: '#7fb2e8', name: '60–80' },
  { from: 0.4, color: '#eab04f', name: '40–60' },
  { from: 0, color: '#d9543f', name: '< 40' },
];
export const TREND_COLORS = { new: '#d9546b', growing: '#e0862b' };

export interface Palette {
  colorOf: (node: TagNode) => string;
  legend: { color: string; name: string }[];
}

export function paletteFor(
  coloring: Coloring,
  { nodes }: LabelGraph,
  metrics: Map<string, TagEstimate>,
  tailBelow: number,
): Palette {
  if (coloring === 'f1') {
    const colorOf = ({ name }: TagNode) =>
      SCORES.find(({ from }) => (metrics.get(name)?.f1 ?? -1) >= from)?.color ?? GREY;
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
  // A community goes by its commonest tags.
  const named = COMMUNITIES.map((color, rank) => ({
    color,
    name: nodes
      .filter(({ community }) => community === rank)
      .slice(0, 3)
      .map(({ name }) => name)
      .join(' · '),
  }));
  return {
    colorOf: ({ community }) => COMMUNITIES[community] ?? GREY,
    legend: [...named.filter(({ name }) => name), { color: GREY, name: t('graph.others') }],
  };
}
