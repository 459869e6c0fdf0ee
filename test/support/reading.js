import { openFile } from '../../src/main/ingest/read-file';
import { workspace } from './workspace';

/** Writes a file, and reads all of it. */
export async function read(name, contents, options) {
  const { items, obstacle, ...facts } = await openFile(workspace().file(name, contents), {
    timeZone: 'Asia/Shanghai',
    ...options,
  });
  if (obstacle) throw obstacle;
  const all = [];
  for await (const item of items()) all.push(item);
  return { ...facts, articles: all.filter((item) => !item.reason), skipped: all.filter((item) => item.reason) };
}
