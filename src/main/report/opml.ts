import { FOLDER_SEPARATOR, type Subscription } from '../../shared/sources';
import { escapeMarkup } from '../../shared/markup';

const quoted = (text: string) => `"${escapeMarkup(text)}"`;

function outlines(feeds: Subscription[], depth: number): string[] {
  const folderOf = ({ folder }: Subscription) => (folder ? folder.split(FOLDER_SEPARATOR)[depth] : undefined);
  return [...new Set(feeds.map(folderOf))].flatMap((name) => {
    const inside = feeds.filter((feed) => folderOf(feed) === name);
    if (name !== undefined)
      return [
        `<outline text=${quoted(name)}>`,
        ...outlines(inside, depth + 1).map((line) => `  ${line}`),
        '</outline>',
      ];
    return inside.map(
      ({ title, url, site }) =>
        `<outline type="rss" text=${quoted(title)} title=${quoted(title)} xmlUrl=${quoted(url)}${site ? ` htmlUrl=${quoted(site)}` : ''}/>`,
    );
  });
}

export const toOpml = (feeds: Subscription[]) =>
  [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<opml version="2.0">',
    '<head><title>Tagwire</title></head>',
    '<body>',
    ...outlines(feeds, 0).map((line) => `  ${line}`),
    '</body>',
    '</opml>\n',
  ].join('\n');
