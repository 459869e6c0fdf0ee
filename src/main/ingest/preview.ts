import type { Preview } from '../../shared/importing';
import { isSkipped, type Item } from './article';
import { openFile, type ReadOptions } from './read-file';

const ROWS = 6;
const CHARACTERS = 200;

/** How a table would be read, and its first rows as articles. Null for any other file. */
export async function previewFile(file: string, options: ReadOptions): Promise<Preview | null> {
  const { layout, obstacle, items } = await openFile(file, options);
  if (!layout) return null;
  const first: Item[] = [];
  for await (const item of items()) if (first.push(item) === ROWS) break;
  return {
    ...layout,
    articles: first.flatMap((item) => {
      if (isSkipped(item)) return [];
      const { id, title, body, published, confirmed } = item;
      return [{ id, title: title.slice(0, CHARACTERS), body: body.slice(0, CHARACTERS), published, confirmed }];
    }),
    skipped: first.filter(isSkipped),
    obstacle: obstacle?.detail ?? null,
  };
}
