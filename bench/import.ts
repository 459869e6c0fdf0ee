import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { databaseFile } from '../src/main/library/upkeep/backup-files';
import { archiveFile, libraryIn } from './archive';
import { ROOT, tagwireArguments } from './product';
import { scratchFolder } from './scratch';
import { startTable } from './table';

const LOOK_EVERY_MS = 200;

/** As another program sees it, which is the same for every build. */
function isIndexed(library: string, key: number): boolean {
  const file = databaseFile(library);
  if (!existsSync(`${file}-wal`)) return false;
  const db = new Database(file, { readonly: true });
  try {
    const has = (sql: string, value: unknown) => db.prepare(sql).get(value) !== undefined;
    return (
      has('SELECT 1 FROM sqlite_schema WHERE name = ?', 'article_index') &&
      has('SELECT 1 FROM article_index_docsize WHERE id = ?', key)
    );
  } finally {
    db.close();
  }
}

/** The seconds until the last article is searchable, until the summary is printed, and until the command ends. */
async function timeImport(root: string, library: string, file: string, size: number) {
  rmSync(library, { recursive: true, force: true });
  const began = performance.now();
  const now = () => (performance.now() - began) / 1000;
  const child = spawn(process.execPath, tagwireArguments(library, ['import', file], root), {
    stdio: ['ignore', 'pipe', 'inherit', 'pipe'],
  });
  let summary: number | undefined;
  child.stdout!.once('data', () => (summary = now()));
  const [memory, closed] = [text(child.stdio[3] as Readable), once(child, 'close')];
  while (summary === undefined && child.exitCode === null && !isIndexed(library, size)) await setTimeout(LOOK_EVERY_MS);
  const searchable = Math.min(now(), summary ?? Infinity);
  await closed;
  if (child.exitCode !== 0) throw new Error('tagwire import failed.');
  return { searchable, summary: summary!, ended: now(), peakMegabytes: Number(await memory) / 1024 };
}

interface Options {
  data: string;
  articles: string[];
  keep?: string;
  released?: string;
}

export async function benchImport({ data, articles, keep = scratchFolder(), released }: Options): Promise<void> {
  const printRow = startTable([
    'Articles',
    'Build',
    'Searchable, s',
    '× the released',
    'Then tags and events, s',
    'Then the backup, s',
    'In all, s',
    'Peak MB',
  ]);
  for (const size of articles.map(Number)) {
    const file = archiveFile(data, keep, size);
    const builds = [
      ...(released ? [{ name: 'released', root: released, library: join(scratchFolder(), 'library') }] : []),
      { name: 'this', root: ROOT, library: libraryIn(keep, size) },
    ];
    let toBeat: number | undefined;
    for (const { name, root, library } of builds) {
      const { searchable, summary, ended, peakMegabytes } = await timeImport(root, library, file, size);
      if (name === 'released') toBeat = searchable;
      printRow([
        size.toLocaleString('en'),
        name,
        searchable.toFixed(1),
        toBeat ? (searchable / toBeat).toFixed(2) : '–',
        ...[summary - searchable, ended - summary, ended].map((seconds) => seconds.toFixed(1)),
        Math.round(peakMegabytes),
      ]);
    }
  }
}
