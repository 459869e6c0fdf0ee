// Whole days of newswires, one DATE.jsonl.gz a day.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { openService } from '../src/main/service';
import type { Api } from '../src/shared/contract';
import type { Text } from '../src/shared/examples';
import { writeArticles } from './corpus';
import { PROGRAM_FOLDER } from './product';
import { scratchFolder } from './scratch';

export interface Flash extends Text {
  id: string;
  source: string;
  published: string;
  /** These two are answers, and are never imported. */
  event: string | null;
  important?: boolean | null;
  starred?: boolean;
}

export const readDays = (data: string, corpus: string) =>
  readdirSync(join(data, corpus))
    .filter((name) => name.endsWith('.jsonl.gz'))
    .sort()
    .map((name) => ({
      day: name.slice(0, 10),
      flashes: gunzipSync(readFileSync(join(data, corpus, name)))
        .toString()
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line) as Flash),
    }));

export const importFlashes = (api: Api, flashes: Flash[]) =>
  api.importFiles({
    files: [
      writeArticles(
        flashes.map(({ id, source, title, body, published, starred }) => ({
          id,
          source,
          title,
          body,
          published,
          starred,
        })),
      ),
    ],
  });

export async function withService<T>(work: (api: Api) => Promise<T>, folder = scratchFolder()): Promise<T> {
  const service = openService({ folder, programFolder: PROGRAM_FOLDER, starterFolder: undefined });
  try {
    return await work(service.api);
  } finally {
    await service.close();
  }
}
