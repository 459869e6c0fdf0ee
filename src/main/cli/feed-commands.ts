import { Option, type Command } from 'commander';
import { catalogue } from '../../shared/catalogue';
import type { Api } from '../../shared/contract';
import { formatMessage } from '../../shared/messages';
import { isGoogleNews } from '../../shared/network';
import { Problem } from '../../shared/problem';
import type { Feed, FeedChoices } from '../../shared/sources';
import { wholeNumber } from './options';
import type { Run } from './session';
import { counted, printable } from './text';

const FEED = 'a feed’s number, address or title';

type Options = Omit<FeedChoices, 'timeZone' | 'login'> & { timezone?: string; user?: string };

const withChoices = (command: Command) =>
  command
    .option('--title <title>', 'instead of the feed’s own')
    .option('--folder <name>', 'nested folders are parted by " / "')
    .option('--timezone <zone>', 'the zone of times that have none (default: the library’s)')
    .option('--minutes <n>', 'between the app’s refreshes (default: 30)', wholeNumber)
    .option('--full-text', 'fetch each article’s page, and keep its text')
    .option('--no-full-text', 'keep only what the feed gives')
    .option('--user <name>', 'for Basic auth, with the password in TAGWIRE_FEED_PASSWORD');

const choicesOf = ({ timezone, user, ...rest }: Options): FeedChoices => ({
  ...rest,
  timeZone: timezone,
  login:
    user === undefined ? undefined : user === '' ? null : { user, password: process.env.TAGWIRE_FEED_PASSWORD ?? '' },
});

async function feedNamed(api: Api, name: string): Promise<number> {
  const feed = (await api.feeds({})).find(({ id, url, title }) =>
    [String(id), url, url.replace(/\/$/, ''), title].includes(name),
  );
  if (!feed) throw new Problem('unknownFeed', { feed: name.replace(/\/\/.*@/, '//') });
  return feed.id;
}

const withPlainError = <T extends Pick<Feed, 'error'>>(feed: T) => ({
  ...feed,
  error: feed.error && formatMessage(feed.error),
});

const feedLine = ({ id, health, folder, title, url, error, gap, fullText }: Feed) =>
  [
    `${String(id).padStart(3)}  ${health.padEnd(8)} ${[folder, title].filter(Boolean).join(' / ')}  ${url}`,
    ...(error ? [formatMessage(error)] : []),
    ...(fullText && isGoogleNews(url) ? [formatMessage({ code: 'noFullText' })] : []),
    ...(gap ? [`Articles may be missing between ${gap.from} and ${gap.to}.`] : []),
  ].join('\n     ');

export function addFeedCommands(program: Command, run: Run): void {
  const feeds = program.command('feeds').description('subscriptions');
  const adding = (command: Command, add: (api: Api) => ReturnType<Api['addFeed']>) =>
    run(command, async ({ api, print }) => {
      const feed = await add(api);
      print(withPlainError(feed), () => `${feedLine(feed)}\n${counted(feed.added, 'article')} added.`);
    });

  withChoices(
    feeds
      .command('add')
      .description('subscribe, and fetch its articles')
      .argument('<url>', 'of a feed, or of a page that links to one'),
  ).action((url: string, options: Options, command: Command) =>
    adding(command, (api) => api.addFeed({ url, ...choicesOf(options) })),
  );

  withChoices(
    feeds
      .command('filings')
      .description('subscribe to a company’s SEC filings; needs "feeds network --sec-contact"')
      .argument('<ticker>', 'its US ticker, or its CIK number'),
  ).action((ticker: string, options: Options, command: Command) =>
    adding(command, (api) => api.addFilings({ ticker, ...choicesOf(options) })),
  );

  feeds
    .command('catalogue')
    .description('list official public feeds by desk, without fetching any')
    .addOption(new Option('--language <code>', 'of the names').choices(['en', 'zh']).default('en'))
    .action(({ language }: { language: 'en' | 'zh' }, command: Command) =>
      run(command, async ({ print }) => {
        for (const feed of catalogue(language)) print(feed, () => `${feed.folder} / ${feed.title}  ${feed.url}`);
      }),
    );

  feeds
    .command('network')
    .description('show or change what the SEC and your proxy are told')
    .option('--sec-contact <email>', 'sent only to sec.gov; "" forgets it')
    .option('--proxy <host:port>', 'the proxy that --user is for')
    .option('--user <name>', 'with the password in TAGWIRE_PROXY_PASSWORD; "" forgets it')
    .action(({ secContact, proxy = '', user }: Record<string, string | undefined>, command: Command) =>
      run(command, async ({ api, print }) => {
        if (user && !proxy) throw new Problem('badProxy');
        const state = await api.changeNetwork({
          secContact: secContact === '' ? null : secContact,
          proxyLogin: user
            ? { proxy, user, password: process.env.TAGWIRE_PROXY_PASSWORD ?? '' }
            : user === ''
              ? null
              : undefined,
        });
        const login = state.proxyLogin ? `${state.proxyLogin.user} at ${state.proxyLogin.proxy}` : 'none';
        print(state, () => `Contact for the SEC: ${state.secContact ?? 'none'}\nProxy login: ${login}`);
      }),
    );

  withChoices(feeds.command('set').description('change a feed’s settings').argument('<feed>', FEED)).action(
    (name: string, options: Options, command: Command) =>
      run(command, async ({ api }) => api.changeFeed({ feed: await feedNamed(api, name), ...choicesOf(options) })),
  );

  feeds
    .command('remove')
    .description('unsubscribe; its articles stay')
    .argument('<feed>', FEED)
    .action((name: string, _options, command: Command) =>
      run(command, async ({ api }) => api.removeFeed({ feed: await feedNamed(api, name) })),
    );

  feeds
    .command('list')
    .description('list the feeds, with their health')
    .action((_options, command: Command) =>
      run(command, async ({ api, print }) => {
        for (const feed of await api.feeds({})) print(withPlainError(feed), () => feedLine(feed));
      }),
    );

  feeds
    .command('refresh')
    .description('fetch new articles; fails only if every feed does')
    .argument('[feed...]', 'all of them if absent')
    .action((names: string[], _options, command: Command) =>
      run(command, async ({ api, print }) => {
        const ids = await Promise.all(names.map((name) => feedNamed(api, name)));
        const { notes, ...result } = await api.refreshFeeds({ feeds: ids.length > 0 ? ids : undefined });
        const outcomes = result.feeds.map(withPlainError);
        const faults = outcomes
          .filter(({ health }) => health === 'failing')
          .map(({ title, error }) => `${title}: ${error}`);
        for (const line of [...faults, ...notes.map((note) => formatMessage(note))]) console.error(printable(line));
        const offline = outcomes.some(({ health }) => health === 'offline')
          ? ' This computer seems to be offline.'
          : '';
        print(
          { ...result, feeds: outcomes },
          () => `${counted(outcomes.length, 'feed')}: ${result.added} added, ${result.updated} updated.${offline}`,
        );
        if (faults.length > 0 && faults.length === outcomes.length) process.exitCode = 1;
      }),
    );

  feeds
    .command('import')
    .description('subscribe to the feeds in an OPML file')
    .argument('<file>')
    .action((file: string, _options, command: Command) =>
      run(command, async ({ api, print }) => {
        const result = await api.importOpml({ file });
        const skipped = result.skipped.map(({ where, reason }) => ({ where, reason: formatMessage(reason) }));
        print({ ...result, skipped }, () =>
          [
            ...skipped.map(({ where, reason }) => `Skipped ${where}: ${reason}`),
            `${counted(result.added, 'feed')} added, ${result.unchanged} already there.`,
          ].join('\n'),
        );
      }),
    );

  feeds
    .command('export')
    .description('write the subscriptions to an OPML file, without passwords')
    .requiredOption('--out <file>')
    .action(({ out }: { out: string }, command: Command) =>
      run(command, async ({ api, print }) => {
        const result = await api.exportOpml({ file: out });
        print(result, () => `Wrote ${counted(result.feeds, 'feed')} to ${result.file}.`);
      }),
    );
}
