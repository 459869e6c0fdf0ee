import { Markup, markup } from '../../shared/markup';

const STYLE = `
  @page { margin: 18mm 17mm; }
  * { box-sizing: border-box; margin: 0; print-color-adjust: exact; }
  body { max-width: 760px; margin: 0 auto; padding: 40px 24px; background: #fff; color: #1a1e26; overflow-wrap: anywhere;
    font: 14px/1.6 -apple-system, 'Segoe UI', 'Noto Sans', 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', 'Noto Emoji', sans-serif; }
  @media print { body { max-width: none; padding: 0; font-size: 10pt; } }
  :lang(en) { font-variant-east-asian: proportional-width; }
  :lang(zh) { font-variant-east-asian: normal; }
  h1 { font-size: 1.9em; line-height: 1.3; }
  h2 { margin: 2em 0 .7em; padding-bottom: .3em; border-bottom: 1.5px solid #1a1e26; font-size: 1.2em; break-after: avoid; }
  h3 { font-size: 1.03em; line-height: 1.45; }
  small, .muted, th { color: #5e6777; font-size: .88em; font-weight: 400; }
  a { color: #2456c9; text-decoration: none; }
  article { margin-bottom: 1.1em; break-inside: avoid; }
  .tag { margin-left: .4em; padding: 0 .45em; border: 1px solid #e8eefc; border-radius: 4px; background: #e8eefc; color: #2456c9; display: inline-block; }
  .tag.suggested { border: 1px dashed #b8791f; background: #fff8ea; color: #955a00; }
  .note { margin-top: .35em; padding: .3em .8em; border-left: 3px solid #2456c9; background: #f4f6fa; white-space: pre-wrap; }
  figure { margin-top: 1.6em; break-inside: avoid; }
  figcaption { margin-bottom: .4em; font-weight: 600; }
  svg { display: block; width: 100%; }
  table { width: 100%; margin-top: .6em; border-collapse: collapse; font-variant-numeric: tabular-nums; }
  th, td { padding: .3em .5em; border-bottom: 1px solid #e2e5eb; white-space: nowrap; text-align: right; }
  tr { break-inside: avoid; }
  :is(th, td):first-child, .words { white-space: normal; text-align: left; }`;

/** A page that needs nothing but itself, and may load nothing else. */
export const standalonePage = (language: 'en' | 'zh', title: string, style: string, body: Markup) =>
  markup`<!doctype html>
<html lang="${language === 'zh' ? 'zh-CN' : 'en'}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:">
<title>${title}</title>
<style>${new Markup(style)}</style>
</head>
<body>
${body}
</body>
</html>
`.source;

/** A briefing or a model's card. */
export const page = (language: 'en' | 'zh', title: string, body: Markup) =>
  standalonePage(language, title, STYLE, markup`<h1>${title}</h1>\n${body}`);
