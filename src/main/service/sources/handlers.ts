import { readdir } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { sourceCalls } from '../../../shared/contract/sources';
import { Problem } from '../../../shared/problem';
import type { HandlersOf } from '../../../shared/serve';
import { unreadable } from '../../ingest/bytes';
import { getDetails } from '../../library/triage/articles';
import { listFeeds, setFeedState } from '../../library/sources/feeds';
import { homeOf } from '../../library/sources/full-articles';
import { forgetTable, listRememberedTables } from '../../library/sources/remembered-tables';
import { removeSample } from '../../library/sources/sample';
import { listWatched, unwatchFolder, watchFolder } from '../../library/sources/watched-folders';
import type { Context } from '../runtime/context';
import { changeNetwork, networkSettings, networkState } from './feeds/network';
import { refreshFeeds } from './feeds/refreshing';
import { exportOpml, importOpml, subscribe, subscribeToFilings, unsubscribe, updateFeed } from './feeds/subscribing';
import { importFiles, importSample, importText, previewFile } from './importing';
import { scanFolders } from './watching';
import { announcing } from '../runtime/announcing';

export function sourceHandlers(context: Context): HandlersOf<typeof sourceCalls> {
  const { library } = context;
  const changing = announcing(context);
  return {
    importFiles: changing((options) => importFiles(context, options)),
    previewFile: ({ file, ...reading }) => previewFile(context, file, reading),
    rememberedTables: () => listRememberedTables(library),
    forgetTable: changing(({ columnsKey }) => forgetTable(library, columnsKey)),
    importText: changing(({ text, source, split }) => importText(context, text, source, split)),
    importSample: changing(({ language }) => importSample(context, language)),
    removeSample: changing(() => removeSample(library)),

    feeds: () => listFeeds(library),
    addFeed: changing(({ url, ...choices }) => subscribe(context, url, choices)),
    addFilings: changing(({ ticker, ...choices }) => subscribeToFilings(context, ticker, choices)),
    changeFeed: changing(({ feed, ...choices }) => updateFeed(context, feed, choices)),
    removeFeed: changing(({ feed }) => unsubscribe(context, feed)),
    dismissGap: changing(({ feed }) => setFeedState(library, feed, { gapFrom: null, gapTo: null })),
    refreshFeeds: changing(({ feeds }) => refreshFeeds(context, feeds)),
    importOpml: changing(({ file }) => importOpml(context, file)),
    exportOpml: ({ file }) => exportOpml(context, file),
    network: () => networkState(context),
    changeNetwork: changing((choices) => changeNetwork(context, choices)),
    async picture({ article, url }) {
      // The window may not use this to reach an address of its own choosing.
      if (!getDetails(library, article).html?.includes(`src="${url.replaceAll('&', '&amp;')}"`))
        throw new Problem('badAddress');
      const network = await networkSettings(context);
      return context.readers.use(undefined, (reader) =>
        reader.picture({ url, home: homeOf(library, article) ?? '' }, network),
      );
    },

    watchedFolders: () => listWatched(library),
    watchFolder: changing(async ({ file }) => {
      await readdir(file).catch((error: unknown) => Promise.reject(unreadable(file, error)));
      watchFolder(library, resolve(file));
    }),
    unwatchFolder: changing(({ folder }) => unwatchFolder(library, resolve(folder))),
    scanFolders: () => scanFolders(context),
  };
}
