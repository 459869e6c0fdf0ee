// Two processes do all that an analyst and their scripts can do, at once, while a model of the library keeps count.
// TAGWIRE_OVERLAP_SEEDS=20 is the long version.
import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { seededRandom } from '../../../src/shared/random';
import { TAGS, corpus, withoutTags } from '../../support/corpus';
import { derivedData, discardDerivedData } from '../../support/derived';
import { freshService } from '../../support/workspace';
import { startService } from './service-process';

const SEEDS = Array.from({ length: Number(process.env.TAGWIRE_OVERLAP_SEEDS ?? 1) }, (_, i) => i + 1);
const LIVES = 2;
const STEPS_A_LIFE = 45;
/** Each analyst renames and deletes one of the model's tags. Imports bring this one. */
const IMPORTED_TAG = TAGS[2];
const QUERIES = [
  'merger',
  '债券',
  'is:starred',
  'company:Bidder',
  `tag:"${IMPORTED_TAG}"`,
  'confidence:>60',
  'is:untagged',
  'is:watched -is:reviewed',
];
const ALIASES = ['takeover', 'takeover bid', 'coupon', '收购', 'market shares'];
/** What a call may fail with when another gets in its way. */
const EXPECTED = ['serviceStopped', 'cancelled', 'taggingPaused', 'busy', 'fileHasOnlyBadRows', 'importRunning'];

const pick = (random, items) => items[Math.floor(random() * items.length)];

/** One process's undoable changes, made in turn, with what each must leave of their own tags. */
class Analyst {
  constructor(world, random, ownTag) {
    Object.assign(this, { world, random, everUsed: [ownTag], serial: 0, done: [], undone: [] });
  }

  /** The articles on which each of their tags is confirmed. */
  async read(api) {
    const names = (await api.tags({})).map(({ name }) => name).filter((name) => this.everUsed.includes(name));
    const state = {};
    for (const name of names)
      state[name] = (await api.search({ query: `confirmed:"${name}"` })).toSorted((a, b) => a - b);
    return state;
  }

  /** After a kill, the change that was under way has been made whole or not at all, and nothing can be undone. */
  async begin(api) {
    const found = await this.read(api);
    if (this.state) expect([this.state, this.underWay]).toContainEqual(found);
    Object.assign(this, { state: found, underWay: undefined, done: [], undone: [] });
  }

  newName() {
    this.everUsed.push(`${this.everUsed[0]} ${++this.serial}`);
    return this.everUsed.at(-1);
  }

  /** A call, and the state after it. Each changes something, so each is a step to undo. */
  choose() {
    const { random, state, world } = this;
    const tag = pick(random, Object.keys(state));
    const { [tag]: confirmed = [], ...others } = state;
    const article = pick(
      random,
      world.keys.filter((key) => !confirmed.includes(key)),
    );
    const act = (action) => ['act', { target: { keys: [article] }, action }];
    const choices = {
      decide: (name = tag ?? this.newName()) => [
        ...act({ type: 'decide', tag: name, verdict: 'confirm' }),
        { ...others, [name]: [...confirmed, article].toSorted((a, b) => a - b) },
      ],
      rename: (rename = this.newName()) => ['saveTag', { tag, rename }, { ...others, [rename]: confirmed }],
      delete: () => ['deleteTag', { tag }, others],
      rule: () => ['saveRule', { tag, query: `${pick(random, QUERIES)} -unique${++this.serial}` }, state],
      note: () => [...act({ type: 'note', text: this.newName() }), state],
      company: () => [
        'saveCompany',
        { name: 'Bidder', aliases: [pick(random, ALIASES), this.newName()], tickers: [] },
        state,
      ],
    };
    return choices[tag ? pick(random, ['decide', 'decide', ...Object.keys(choices)]) : 'decide']();
  }

  async step(api) {
    // Most deletions are undone at once, or the model would soon have nothing left to suggest.
    const draw = this.random() * (this.lastCall === 'deleteTag' ? 0.22 : 1);
    const [name, from, to] = draw < 0.2 ? ['undo', this.done, this.undone] : ['redo', this.undone, this.done];
    const reverses = draw < 0.3 && from.length > 0;
    const [call, input, after] = reverses ? [name, {}, from.at(-1)] : this.choose();
    [this.underWay, this.lastCall] = [after, call];
    await api[call](input);
    (reverses ? to : this.done).push(this.state);
    if (reverses) from.pop();
    else this.undone = [];
    this.state = after;
  }
}

/** Everything else that a process may be asked. What it acknowledges goes into `world`. */
function chores(world, random, { file, path }) {
  const importOf = (api, articles, ...more) =>
    api.importFiles({ files: [file(`import-${world.serial++}.jsonl`, articles), ...more] });
  const batch = (seed) => corpus(24, seed).map((article) => ({ ...article, source: 'Wire' }));
  // Seeds repeat, so both processes import the same articles now and then.
  const someSeed = () => 100 + Math.floor(random() * 8);
  return {
    async import(api) {
      const articles = withoutTags(batch(someSeed()));
      await importOf(api, articles);
      for (const { id } of articles) world.articles.add(id);
    },
    async importOldAndTagged(api) {
      const articles = batch(100 + someSeed()).map((article) => ({
        ...article,
        published: '1987-03-02',
        labels: [IMPORTED_TAG],
      }));
      await importOf(api, articles);
      for (const { id } of articles) world.tagged.add(id);
    },
    importOld: (api) =>
      importOf(
        api,
        withoutTags(batch(200 + someSeed())).map((article) => ({ ...article, published: '1987-03-02' })),
      ),
    failedImport: (api) =>
      importOf(api, withoutTags(batch(someSeed())), file(`bad-${world.serial++}.jsonl`, 'not JSON\n')),
    edit: (api) =>
      importOf(
        api,
        withoutTags(batch(2)).map((article) => ({
          ...article,
          body: `${article.body} ${pick(random, ALIASES)} ${world.serial}`,
        })),
      ),
    activate: (api) => api.activateModel({ model: pick(random, world.models) }),
    retention: (api) => api.setRetention({ days: 30 }),
    async report(api) {
      const out = path(`report-${world.serial++}.jsonl`);
      await api.exportArticles({ file: out, period: 'sinceLast' });
      world.reported.push(
        ...readFileSync(out, 'utf8')
          .split('\n')
          .filter(Boolean)
          .map((line) => JSON.parse(line).id),
      );
    },
    async cancel(api) {
      for (const kind of ['tag', 'import', 'export']) await api.cancel({ kind });
      await setTimeout(50);
    },
  };
}

async function live(folder, analyst, work, random) {
  const { api, child, ended } = startService(folder);
  await analyst.begin(api);
  const tolerate = (error) => expect(EXPECTED, error.message).toContain(error.detail?.code);
  const isAlive = () => !child.killed;
  async function repeat(step) {
    while (isAlive()) await step().then(() => setTimeout(60 * random()), tolerate);
  }
  let stepsLeft = STEPS_A_LIFE;
  await Promise.all([
    repeat(async () => {
      await setTimeout(150 * random());
      if (--stepsLeft === 0) void setTimeout(10 * random()).then(() => child.kill('SIGKILL'));
      await analyst.step(api);
    }),
    ...[1, 2, 3].map(() => repeat(() => pick(random, Object.values(work))(api))),
  ]);
  await ended;
}

test.for(SEEDS)(
  'after random overlaps, derived data equals a rebuild and nothing acknowledged is gone (seed %i)',
  async (seed) => {
    const { api, add, find, close, path, file } = freshService();
    const folder = path('library');
    await add('tagged.jsonl', corpus(48));
    await add(
      'new.jsonl',
      withoutTags(corpus(300, 2)).map((article) => ({ ...article, source: 'Wire' })),
    );
    const models = [(await api.train({ kind: 'linear' })).id];
    await add('more.jsonl', corpus(24, 3));
    models.push((await api.train({ kind: 'linear' })).id);
    const alone = (await find('is:unreviewed')).filter(({ copies }) => !copies).slice(0, 60);
    const world = {
      keys: alone.map(({ key }) => key),
      models,
      serial: 0,
      articles: new Set(),
      tagged: new Set(),
      reported: [],
    };
    await close();

    const analysts = [0, 1].map((i) => new Analyst(world, seededRandom(seed, 1 + i), TAGS[i]));
    await Promise.all(
      analysts.map(async (analyst, i) => {
        const random = seededRandom(seed, 3 + i);
        for (let life = 0; life < LIVES; life++)
          await live(folder, analyst, chores(world, random, { file, path }), random);
      }),
    );

    // A command's export waits until the queue is empty.
    const finishQueue = () => api.exportArticles({ file: path('all.jsonl') });
    await finishQueue();
    for (const analyst of analysts) await analyst.begin(api);
    const idsOf = async (query) => {
      await api.exportArticles({ file: path('some.jsonl'), query });
      return readFileSync(path('some.jsonl'), 'utf8')
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line).id);
    };
    expect(await idsOf('')).toEqual(expect.arrayContaining([...world.articles]));
    expect(await idsOf(`confirmed:"${IMPORTED_TAG}"`)).toEqual(expect.arrayContaining([...world.tagged]));
    // An old article that retention has removed and a file has brought back is a new arrival.
    const recent = world.reported.filter((id) => !id.startsWith('s3'));
    expect(recent).toHaveLength(new Set(recent).size);

    const derived = derivedData(folder);
    expect([derived.queued, derived.suggestions.length > 0]).toEqual([[], true]);
    discardDerivedData(folder);
    await finishQueue();
    expect(derivedData(folder)).toEqual(derived);
  },
);
