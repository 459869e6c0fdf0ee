import type { Core, EdgeSingular, ElementDefinition, NodeSingular, StylesheetJson } from 'cytoscape';
import { TREND_COLORS, type Palette } from './colors';
import type { Places } from './layout';
import type { LabelGraph } from './model';

/** On the screen, whatever the zoom. */
export const LABEL_PIXELS = 12;
const MOST_LABELS = 250;
const FEW_LINKS = 40;
/** A link has an arrow at both ends where the commoner tag also has this share of its articles in it. */
const MUTUAL_FROM = 0.3;

export const nodeId = (name: string) => `tag ${name}`;

/** A canvas cannot read the style sheet's variables. */
export function themeColors() {
  const probe = document.body.appendChild(document.createElement('i'));
  const read = (name: string) => ((probe.style.color = `var(--${name})`), getComputedStyle(probe).color);
  const colors = {
    text: read('text'),
    surface: read('surface'),
    line: read('muted'),
    accent: read('accent'),
    font: getComputedStyle(probe).fontFamily.replaceAll('"', ''),
  };
  probe.remove();
  return colors;
}

export function styleSheet(): StylesheetJson {
  const { text, surface, line, accent, font } = themeColors();
  const stroke = (color: string) => ({ 'line-color': color, 'target-arrow-color': color, 'source-arrow-color': color });
  return [
    {
      selector: 'node',
      style: {
        width: 'data(size)',
        height: 'data(size)',
        'background-color': 'data(color)',
        'border-width': 1.5,
        'border-color': surface,
      },
    },
    {
      selector: 'node[fontSize > 0]',
      style: {
        label: 'data(name)',
        'font-size': 'data(fontSize)',
        'font-family': font,
        color: text,
        'text-valign': 'bottom',
        'text-outline-color': surface,
        'text-outline-width': 'data(halo)',
        'z-index': 2,
      },
    },
    {
      selector: 'edge',
      style: {
        ...stroke(line),
        width: 'data(width)',
        opacity: (edge: EdgeSingular) => edge.data('opacity') as number,
        'curve-style': 'straight',
        'target-arrow-shape': 'triangle',
        'arrow-scale': 1.35,
      },
    },
    {
      selector: 'node.community',
      style: {
        'background-opacity': 0.14,
        'border-color': 'data(color)',
        'text-wrap': 'wrap',
        'line-height': 1.25,
        'text-margin-y': 5,
        'text-events': 'yes',
        'z-index': 0,
      },
    },
    { selector: 'node.dot', style: { events: 'no', 'border-width': 0, 'z-index': 1 } },
    { selector: 'edge.tie', style: { events: 'no', 'target-arrow-shape': 'none' } },
    { selector: 'edge[?mutual]', style: { 'source-arrow-shape': 'triangle' } },
    { selector: 'edge[color]', style: { ...stroke('data(color)'), opacity: 0.75, 'z-index': 1 } },
    { selector: 'edge.faded', style: { opacity: 0.14 } },
    { selector: 'node.faded', style: { opacity: 0.4 } },
    { selector: 'edge.near', style: { ...stroke(accent), opacity: 0.85 } },
    { selector: 'node.chosen', style: { 'border-width': 4, 'border-color': text } },
  ];
}

export function elementsOf({ nodes, links }: LabelGraph, places: Places, { colorOf }: Palette): ElementDefinition[] {
  const most = nodes[0]?.count ?? 1;
  return [
    ...nodes.map((node) => ({
      data: {
        id: nodeId(node.name),
        name: node.name,
        color: colorOf(node),
        size: 12 + 44 * Math.sqrt(node.count / most),
        fontSize: 0,
        halo: 0,
      },
      position: { ...places.get(node.name)! },
    })),
    ...links.map(({ id, from, to, forward, backward, lift, trend }) => ({
      data: {
        id,
        source: nodeId(from.name),
        target: nodeId(to.name),
        width: (trend ? 2 : 1) + 3.5 * forward,
        opacity: Math.min(0.45, 0.2 + 0.02 * lift) + (links.length < FEW_LINKS ? 0.15 : 0),
        mutual: backward >= MUTUAL_FROM,
        ...(trend && { color: TREND_COLORS[trend] }),
      },
    })),
  ];
}

/** Chinese characters are square, and other letters about half as wide. */
export const widthOf = (name: string) =>
  Array.from(name).reduce((sum, character) => sum + (character > '\u2E7F' ? 1 : 0.56), 0);

/** Labels each tag whose label would touch none already placed: the chosen ones first, and then by size. */
export function placeLabels(picture: Core): void {
  const placed: Record<'x1' | 'x2' | 'y1' | 'y2', number>[] = [];
  const fontSize = LABEL_PIXELS / picture.zoom();
  const view = picture.extent();
  const rank = (node: NodeSingular) => (node.hasClass('chosen') ? 2 : Number(!node.hasClass('faded')));
  picture.batch(() => {
    for (const node of picture
      .nodes()
      .toArray()
      .filter((own) => !own.is('.community, .dot'))
      .sort((a, b) => rank(b) - rank(a) || b.data('size') - a.data('size'))) {
      const { x, y } = node.position();
      const [half, top] = [(fontSize * (widthOf(node.data('name') as string) + 0.5)) / 2, y + node.data('size') / 2];
      const box = { x1: x - half, x2: x + half, y1: top, y2: top + 1.25 * fontSize };
      const touches = (other: typeof box) =>
        box.x1 < other.x2 && box.x2 > other.x1 && box.y1 < other.y2 && box.y2 > other.y1;
      const fits = placed.length < MOST_LABELS && touches(view) && !placed.some(touches);
      if (fits) placed.push(box);
      if (node.data('fontSize') !== (fits ? fontSize : 0))
        node.data({ fontSize: fits ? fontSize : 0, halo: fontSize / 6 });
    }
  });
}
