import type { Core, NodeSingular } from 'cytoscape';
import { t } from 'i18next';
import { markup } from '../../shared/markup';
import type { TagEstimate } from '../../shared/quality';
import { currentLanguage } from '../locales';
import { arrowOutline } from './arrow';
import { communityName, f1Of, type Key } from './colors';
import { LABEL_PIXELS, themeColors, widthOf } from './drawing';
import type { LabelGraph } from './model';

const MARGIN = 30;
const PNG_SCALE = 2;

const LINE = 19;
const LEAST_WIDTH = 640;

export interface Caption {
  title: string;
  keys: Key[];
  /** Where it is from and how to read it, a line each. */
  notes: string[];
}

/** Its top is at 0. */
function legendOf({ keys, notes }: Caption, width: number, muted: string) {
  const keyWidth = 34 + LABEL_PIXELS * Math.max(0, ...keys.map(({ name }) => widthOf(name)));
  const columns = Math.max(1, Math.floor((width - 2 * MARGIN) / keyWidth));
  const rows = Math.ceil(keys.length / columns);
  const drawnKeys = keys.map(({ color, name, isLine }, i) => {
    const [x, y] = [MARGIN + Math.round(keyWidth * Math.floor(i / rows)), LINE * (i % rows)];
    const mark = isLine
      ? markup`<path d="M${x} ${y}h10" stroke="${color}" stroke-width="3"/>`
      : markup`<circle cx="${x + 5}" cy="${y}" r="5" fill="${color}"/>`;
    return markup`${mark}<text x="${x + 16}" y="${y + 4}">${name}</text>\n`;
  });
  const drawnNotes = notes.map(
    (note, i) => markup`<text x="${MARGIN}" y="${LINE * (rows + i) + 12}" fill="${muted}">${note}</text>\n`,
  );
  return { drawn: markup`${drawnKeys}${drawnNotes}`, height: LINE * (rows + notes.length) + 16 };
}

/** The picture as it is drawn, with a title and a legend, so that it can be read away from the app. */
export function toSvg(picture: Core, caption: Caption): string {
  const { text, surface, line, font } = themeColors();
  const zoom = picture.zoom();
  const box = picture.elements().boundingBox();
  const widest = LABEL_PIXELS * Math.max(...caption.notes.map(widthOf));
  const width = Math.ceil(Math.max(LEAST_WIDTH, zoom * box.w, widest) + 2 * MARGIN);
  const bottom = Math.ceil(zoom * box.h + 3 * MARGIN);
  const x = (value: number) => (width / 2 + zoom * (value - box.x1 - box.w / 2)).toFixed(1);
  const y = (value: number) => (2 * MARGIN + zoom * (value - box.y1)).toFixed(1);
  const radius = (node: NodeSingular) => (node.data('size') as number) / 2;

  const edges = picture.edges().map((edge) => {
    const [from, to] = [edge.sourceEndpoint(), edge.targetEndpoint()];
    const color = edge.data('color') as string | undefined;
    const heads = { start: edge.data('mutual') as boolean, end: !edge.hasClass('tie') };
    const corners = arrowOutline(from, to, edge.data('width') as number, heads).map((own) => `${x(own.x)},${y(own.y)}`);
    return markup`<polygon points="${corners.join(' ')}" fill="${color ?? line}" opacity="${color ? 0.75 : (edge.data('opacity') as number).toFixed(2)}"/>\n`;
  });
  const circles = picture.nodes().map((node) => {
    const color = node.data('color') as string;
    return markup`<circle cx="${x(node.position('x'))}" cy="${y(node.position('y'))}" r="${(zoom * radius(node)).toFixed(1)}" fill="${color}" stroke="${color}" fill-opacity="${node.hasClass('community') ? 0.14 : 1}"><title>${node.data('name') as string}</title></circle>\n`;
  });
  const labels = picture
    .nodes('[fontSize > 0]')
    .map((node) =>
      (node.data('name') as string)
        .split('\n')
        .map(
          (own, i) =>
            markup`<text x="${x(node.position('x'))}" y="${y(node.position('y') + radius(node))}" dy="${1.25 * i + 1.15}em" font-size="${(zoom * node.data('fontSize')).toFixed(1)}">${own}</text>\n`,
        ),
    );
  const legend = legendOf(caption, width, line);
  const height = bottom + legend.height;
  return markup`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="${font}" font-size="${LABEL_PIXELS}" style="font-variant-east-asian: ${currentLanguage() === 'en' ? 'proportional-width' : 'normal'}" fill="${text}">
<rect width="100%" height="100%" fill="${surface}"/>
<text x="${MARGIN}" y="${MARGIN + 4}" font-size="16" font-weight="600">${caption.title}</text>
${edges}${circles}<g text-anchor="middle" stroke="${surface}" stroke-width="3" paint-order="stroke">${labels.flat()}</g>
<g transform="translate(0 ${bottom})">${legend.drawn}</g></svg>\n`.source;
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
  ['node', 'communityName', 'string'],
  ['node', 'f1', 'double'],
  ['edge', 'weight', 'double'],
  ['edge', 'articles', 'int'],
  ['edge', 'lift', 'double'],
  ['edge', 'strong', 'boolean'],
  ['edge', 'before', 'int'],
] as const;

/** Every tag and both directions of every link, whatever the cuts. An edge from i to j weighs p(j | i). */
export function toGraphMl({ nodes, links, communities }: LabelGraph, metrics: Map<string, TagEstimate>): string {
  const ids = new Map(nodes.map((node, i) => [node, `n${i}`]));
  const names = new Map(communities.map((community) => [community.rank, communityName(community)]));
  const data = (values: Record<string, string | number | null | undefined>) =>
    Object.entries(values).map(
      ([key, value]) => value != null && value !== Infinity && markup`<data key="${key}">${value}</data>`,
    );
  const edges = links.flatMap(({ from, to, forward, backward, count, lift, isStrong, before }) =>
    (
      [
        [from, to, forward],
        [to, from, backward],
      ] as const
    ).map(
      ([source, target, weight]) =>
        markup`<edge source="${ids.get(source)}" target="${ids.get(target)}">${data({ weight, articles: count, lift, strong: String(isStrong), before })}</edge>\n`,
    ),
  );
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
${KEYS.map(([owner, name, type]) => markup`<key id="${name}" for="${owner}" attr.name="${name}" attr.type="${type}"><desc>${t(`graph.fields.${name}`)}</desc></key>\n`)}<graph edgedefault="directed">
${nodes.map((node) => markup`<node id="${ids.get(node)}">${data({ label: node.name, count: node.count, community: node.community, communityName: names.get(node.community), f1: f1Of(metrics, node.name) })}</node>\n`)}${edges}</graph>
</graphml>\n`.source;
}
