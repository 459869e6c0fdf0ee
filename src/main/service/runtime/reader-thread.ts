// The entry of a thread that fetches and parses, so that the service stays responsive.
import { parentPort } from 'node:worker_threads';
import type { SkippedRow } from '../../../shared/importing';
import { connect, threadChannel } from '../../../shared/rpc';
import { yieldToAnalyst } from '../../../shared/priority';
import { readWatchlist } from '../../ingest/watchlist';
import { isSkipped, madeId, untagged, type Item } from '../../ingest/article';
import { readBytes, unreadable } from '../../ingest/bytes';
import { decode, markupEncoding } from '../../ingest/decode';
import { fromPlainText } from '../../ingest/documents/document';
import { parseOpml } from '../../ingest/feeds/opml';
import { previewFile } from '../../ingest/preview';
import { openFile, type ReadOptions } from '../../ingest/read-file';
import type { Request } from '../../ingest/web/download';
import type { Network, NetworkCalls, NetworkSettings } from '../../ingest/web/network';
import type { FeedRequest } from '../../ingest/web/fetch-feed';
import { prepare, type PreparedArticle } from '../../library/sources/import/prepare';

const BATCH = { rows: 2000, characters: 4_000_000 };

export interface Batch {
  articles: PreparedArticle[];
  skipped: SkippedRow[];
}

const batchOf = (items: Item[]): Batch => ({
  articles: items.flatMap((item) => (isSkipped(item) ? [] : prepare(item))),
  skipped: items.filter(isSkipped),
});

async function* inBatches(items: AsyncIterable<Item> | Iterable<Item>) {
  let batch: Item[] = [];
  let characters = 0;
  for await (const item of items) {
    characters += isSkipped(item) ? 0 : item.body.length;
    if (batch.push(item) < BATCH.rows && characters < BATCH.characters) continue;
    yield batchOf(batch);
    [batch, characters] = [[], 0];
  }
  yield batchOf(batch);
}

const reading = <T>(file: string, work: Promise<T>) =>
  work.catch((error: unknown) => Promise.reject(unreadable(file, error)));
const network = (settings: NetworkSettings): Network => {
  const { proxyFor, takeTurn, viaChromium } = parent;
  return { ...settings, proxyFor, takeTurn, viaChromium };
};

let current: { file: string; batches: AsyncGenerator<Batch, void> } | undefined;

const api = {
  async open(file: string, options: ReadOptions) {
    const { items, obstacle, ...facts } = await reading(file, openFile(file, options));
    if (obstacle) throw obstacle;
    await current?.batches.return().catch(() => {});
    current = { file, batches: inBatches(items()) };
    return facts;
  },
  next: async () => (await reading(current!.file, current!.batches.next())).value ?? null,
  preview: (file: string, options: ReadOptions) => reading(file, previewFile(file, options)),
  pasted: (text: string) =>
    batchOf([untagged({ ...fromPlainText(text), id: madeId(text.trim()), idKind: 'document' })]),

  watchlist: (file: string) => reading(file, readWatchlist(file)),

  async subscriptions(file: string) {
    const bytes = await reading(file, readBytes(file));
    return parseOpml(decode(bytes, markupEncoding(bytes, file)), file);
  },
  async feed(request: FeedRequest, settings: NetworkSettings) {
    const response = await (await import('../../ingest/web/fetch-feed')).fetchFeed(request, network(settings));
    if (response.kind !== 'fetched') return response;
    const {
      contents: { items, ...about },
      ...rest
    } = response;
    return { ...rest, ...about, ...batchOf(items) };
  },
  page: async (request: Request, settings: NetworkSettings) =>
    (await import('../../ingest/web/fetch-page')).fetchPage(request, network(settings)),
  picture: async (request: Request, settings: NetworkSettings) =>
    (await import('../../ingest/web/fetch-page')).fetchPicture(request, network(settings)),
};

yieldToAnalyst();

export type ReaderApi = typeof api;

const parent = connect<NetworkCalls>(api, threadChannel(parentPort!)).remote;
