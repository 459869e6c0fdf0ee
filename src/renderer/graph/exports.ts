import type { Core, NodeSingular } from 'cytoscape';
import { markup } from '../../shared/markup';
import type { TagEstimate } from '../../shared/quality';
import type { Palette } from './colors';
import { LABEL_PIXELS, themeColors } from './drawing';
import type { LabelGraph } from './model';

const MARGIN = 30;
const PNG_SCALE = 2;

/** The picture as it is drawn, with its legend. */
export function toSvg(picture: Core, { legend }: Palette): string {
  const { text, surface, line, font } = themeColors();
  const zoom = picture.zoom();
  const box = picture.elements().boundingBox();
  const at = (value: number, origin: number) => (MARGIN + zoom * (value - origin)).toFixed(1);
  const [width, drawn] = [Math.ceil(Math.max(360, zoom * box.w + 2 * MARGIN)), Math.ceil(zoom * box.h + 2 * MARGIN)];
  const height = drawn + 18 * legend.length + 10;
  const radius = (node: NodeSingular) => (node.data('size') as number) / 2;

  const edges = picture.edges().map((edge) => {
    const [from, to] = [edge.sourceEndpoint(), edge.targetEndpoint()];
    const color = edge.data('color') as string | undefined;
    return markup`<path d="M${at(from.x, box.x1)} ${at(from.y, box.y1)}L${at(to.x, box.x1)} ${at(to.y, box.y1)}" stroke="${color ?? line}" opacity="${color ? 0.75 : (edge.data('opacity') as number).toFixed(2)}" stroke-width="${(zoom * edge.data('width')).toFixed(1)}" marker-end="url(#arrow)" marker-start="${edge.data('mutual') ? 'url(#arrow)' : 'none'}"/>\n`;
  });
  const circles = picture
    .nodes()
    .map(
      (node) =>
        markup`<circle cx="${at(node.position('x'), box.x1)}" cy="${at(node.position('y'), box.y1)}" r="${(zoom * radius(node)).toFixed(1)}" fill="${node.data('color') as string}"><title>${node.data('name') as string}</title></circle>\n`,
    );
  const labels = picture
    .nodes('[fontSize > 0]')
    .map(
      (node) =>
        markup`<text x="${at(node.position('x'), box.x1)}" y="${at(node.position('y') + radius(node), box.y1)}" dy="1em">${node.data('name') as string}</text>\n`,
    );
  const keys = legend.map(
    ({ color, name }, i) =>
      markup`<circle cx="${MARGIN}" cy="${drawn + 18 * i}" r="5" fill="${color}"/><text x="${MARGIN + 12}" y="${drawn + 18 * i + 4}">${name}</text>\n`,
  );
  return markup`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="${font}" font-size="${LABEL_PIXELS}" fill="${text}">
<marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerUnits="userSpaceOnUse" markerWidth="7" markerHeight="7" orient="auto-start-reverse"><path d="M0 0L8 4L0 8z" fill="${line}"/></marker>
<rect width="100%" height="100%" fill="${surface}"/>
${edges}${circles}<g text-anchor="middle" stroke="${surface}" stroke-width="3" paint-order="stroke">${labels}</g>${keys}</svg>\n`
    .source;
}

const LONGEST_SIDE = 8000;

export async function toPng(svg: string): Promise<Uint8Array<ArrayBuffer>> {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const scale = Math.min(PNG_SCALE, LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(scale * image.width, scale * image.height);
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

const KEYS = [
  ['node', 'label', 'string'],
  ['node', 'count', 'int'],
  ['node', 'community', 'int'],
  ['node', 'f1', 'double'],
  ['edge', 'weight', 'double'],
  ['edge', 'articles', 'int'],
  ['edge', 'lift', 'double'],
  ['edge', 'before', 'int'],
];

/** Every tag and both directions of every link, whatever the cuts. An edge from i to j weighs p(j | i). */
export function toGraphMl({ nodes, links }: LabelGraph, metrics: Map<string, TagEstimate>): string {
  const ids = new Map(nodes.map((node, i) => [node, `n${i}`]));
  const data = (values: Record<string, string | number | null | undefined>) =>
    Object.entries(values).map(
      ([key, value]) => value != null && value !== Infinity && markup`<data key="${key}">${value}</data>`,
    );
  const edges = links.flatMap(({ from, to, forward, backward, count, lift, before }) =>
    (
      [
        [from, to, forward],
        [to, from, backward],
      ] as const
    ).map(
      ([source, target, weight]) =>
        markup`<edge source="${ids.get(source)}" target="${ids.get(target)}">${data({ weight, articles: count, lift, before })}</edge>\n`,
    ),
  );
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
${KEYS.map(([owner, name, type]) => markup`<key id="${name}" for="${owner}" attr.name="${name}" attr.type="${type}"/>\n`)}<graph edgedefault="directed">
${nodes.map((node) => markup`<node id="${ids.get(node)}">${data({ label: node.name, count: node.count, community: node.community, f1: metrics.get(node.name)?.f1 })}</node>\n`)}${edges}</graph>
</graphml>\n`.source;
}
