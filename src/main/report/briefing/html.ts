import { markup } from '../../../shared/markup';
import type { Briefing, BriefingEntry } from '../../../shared/reports';
import { page } from '../page';

const CHART = { width: 720, names: 170, bars: 500, row: 23 };
const NAME_WIDTH = 24;

/** Chinese characters count double. */
function clipped(name: string): string {
  let width = 0;
  const kept = Array.from(name)
    .filter((character) => (width += character > '\u2E7F' ? 2 : 1) <= NAME_WIDTH)
    .join('');
  return kept === name ? name : `${kept}…`;
}

function chartOf({ title, legend, bars }: Briefing['chart']) {
  const scale = CHART.bars / Math.max(...bars.map(({ stories }) => stories));
  const rows = bars.map(
    ({ name, stories, suggested }, i) => markup`
<g transform="translate(${CHART.names} ${i * CHART.row})">
<text x="-10" y="14" text-anchor="end">${clipped(name)}</text>
<rect y="2" height="16" width="${(scale * stories).toFixed(1)}" fill="#e9b55c"/>
<rect y="2" height="16" width="${(scale * (stories - suggested)).toFixed(1)}" fill="#2456c9"/>
<text x="${(scale * stories + 7).toFixed(1)}" y="14" fill="#5e6777">${stories}</text>
</g>`,
  );
  const key =
    legend &&
    markup` <small>&emsp;<span style="color:#2456c9">■</span> ${legend[0]}&emsp;<span style="color:#e9b55c">■</span> ${legend[1]}</small>`;
  return markup`<figure><figcaption>${title}${key}</figcaption>
<svg viewBox="0 0 ${CHART.width} ${bars.length * CHART.row}" font-size="12.5" role="img" aria-label="${title}">${rows}</svg></figure>`;
}

const entryOf = ({ title, byline, url, excerpt, note, tags }: BriefingEntry, noteLabel: string) => markup`
<article${/\p{Script=Han}/u.test(title + excerpt) && markup` lang="zh-CN"`}>
<h3>${url ? markup`<a href="${url}" rel="noreferrer">${title}</a>` : title}</h3>
<p class="muted">${byline} ${tags.map(({ text, suggested }) => markup`<span class="tag${suggested && ' suggested'}">${text}</span> `)}</p>
${excerpt && markup`<p>${excerpt}</p>`}${note && markup`<p class="note"><b>${noteLabel}</b>${note}</p>`}
</article>`;

export const toHtml = ({ language, title, summary, chart, groups, noteLabel }: Briefing) =>
  page(
    language,
    title,
    markup`<p class="muted">${summary}</p>
${chart.bars.length > 0 && chartOf(chart)}
${groups.map(
  ({ name, stories, entries }) => markup`
${name ? markup`<h2>${name} <small>${stories}</small></h2>` : markup`<br>`}${entries.map((entry) => entryOf(entry, noteLabel))}`,
)}`,
  );
