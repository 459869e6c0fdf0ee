// Kills a process at seeded moments while the analyst writes notes. TAGWIRE_KILLS=200 is the long version.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { readModel } from '../../../src/main/engine/model-file';
import { seededRandom } from '../../../src/shared/random';
import { QUICK, corpus, withoutTags } from '../../support/corpus';
import { enginesOf } from '../../support/processes';
import { PROGRAM_FOLDER, freshService, workspace } from '../../support/workspace';
import { startService } from './service-process';

/** Without it, each kind of work gets one blow. */
const LONG_RUN = Number(process.env.TAGWIRE_KILLS ?? 0);
const SETTINGS = { ...QUICK, epochs: 2 };
const BATCH = 100;
const OLD_LIBRARY = join(import.meta.dirname, '../../fixtures/format-1');

/** Each is done over and over until the blow, which falls within its `ms`. */
const WORK = {
  import: { ms: 600, call: (api, file) => api.importFiles({ files: [file] }), command: (file) => ['import', file] },
  tagging: { ms: 1500, call: (api) => api.tag({}), command: () => ['tag'] },
  training: {
    ms: 3000,
    call: (api) => api.train({ kind: 'fmlg', settings: SETTINGS }),
    command: () => [
      'train',
      '--model',
      'fmlg',
      ...Object.entries(SETTINGS).flatMap((pair) => ['--set', pair.join('=')]),
    ],
  },
  migration: { ms: 60, call: (api) => api.overview({}), command: () => ['search'] },
};

const throughService = (strike) => (folder) => {
  const { api, child, ended } = startService(folder);
  return { api, perform: (work, file) => work.call(api, file), strike: () => (strike(child), ended) };
};

/** `perform` resolves only when the work is acknowledged. `api` takes the analyst's notes meanwhile. */
const VICTIMS = {
  'the service': throughService((child) => child.kill('SIGKILL')),
  // All that the service learns of the app's death is that its channel closes.
  'the app': throughService((child) => child.disconnect()),
  'the command line'(folder, bystander) {
    let child;
    async function perform(work, file) {
      child = spawn(process.execPath, [join(PROGRAM_FOLDER, 'cli.js'), ...work.command(file), '--library', folder], {
        stdio: 'ignore',
      });
      const [code, signal] = await once(child, 'exit');
      if (code !== 0) throw new Error(signal ?? `exit code ${code}`);
    }
    return { api: bystander, perform, strike: () => child.kill('SIGKILL') };
  },
  'the engine': (_, bystander) => ({
    api: bystander,
    perform: (work) => work.call(bystander),
    async strike() {
      while (enginesOf(process.pid).length === 0) await setTimeout(5);
      for (const pid of enginesOf(process.pid)) process.kill(pid, 'SIGKILL');
    },
  }),
};

function expectWhole(folder, { notes, articles }, when) {
  const db = new Database(join(folder, 'library.sqlite'));
  expect([db.pragma('integrity_check', { simple: true }), db.pragma('foreign_key_check')], when).toEqual(['ok', []]);
  const noteOn = db.prepare('SELECT * FROM articles WHERE id = ?');
  for (const [key, note] of notes) expect(Number(noteOn.get(key).note), when).toBeGreaterThanOrEqual(note);
  const count = db.prepare('SELECT count(*) FROM articles WHERE body LIKE ?').pluck();
  for (const [word, number] of articles) expect(count.get(`%${word}%`), when).toBe(number);
  for (const id of db.prepare('SELECT id FROM models').pluck().all().slice(-3))
    readModel(join(folder, 'models', `${String(id)}.tagwire`));
  db.close();
}

test.runIf(process.platform === 'linux').for(Object.keys(VICTIMS))(
  'every acknowledged change outlives the death of %s',
  { timeout: 180_000 + 20_000 * LONG_RUN },
  async (name) => {
    const { path, file } = workspace();
    const { api: bystander, add, close } = freshService(undefined, { folder: path('library') });
    await add('tagged.jsonl', corpus(48));
    await add('new.jsonl', withoutTags(corpus(200, 2)));
    await bystander.train({ kind: 'linear' });
    await close();
    const random = seededRandom(Object.keys(VICTIMS).indexOf(name) + 1);
    const kinds = name === 'the engine' ? ['tagging', 'training'] : Object.keys(WORK);
    const notes = new Map();
    let serial = 0;

    for (let kill = 0; kill < (LONG_RUN || kinds.length); kill++) {
      const kind = kinds[kill % kinds.length];
      const migrates = kind === 'migration';
      const folder = path(migrates ? `old-${kill}` : 'library');
      if (migrates) cpSync(OLD_LIBRARY, folder, { recursive: true });
      const acknowledged = { notes: migrates ? [] : notes, articles: new Map(migrates ? [['', 68]] : []) };
      const victim = VICTIMS[name](folder, bystander);
      const state = { struck: false, failures: [] };
      const repeat = async (work) => {
        while (!state.struck) {
          await work().catch((error) => {
            // The service also takes up the training that the last blow broke off.
            if (error.detail?.code !== 'busy' && (!state.struck || name === 'the engine'))
              state.failures.push(error.message);
          });
          await setTimeout(15);
        }
      };
      const working = repeat(async () => {
        const word = `batch${++serial}x`;
        const articles = corpus(kind === 'import' ? BATCH : 0, serial).map(({ id, title, body }) => ({
          id: word + id,
          title,
          body: `${body} ${word}`,
        }));
        await victim.perform(WORK[kind], file('batch.jsonl', articles));
        if (kind === 'import') acknowledged.articles.set(word, BATCH);
      });
      const noting = repeat(async () => {
        if (migrates) return;
        const note = ++serial;
        const key = 1 + (note % 40);
        await victim.api.act({ target: { keys: [key] }, action: { type: 'note', text: String(note) } });
        notes.set(key, note);
      });

      // The clock starts when the process has the library open.
      while (!existsSync(join(folder, migrates ? 'library.lock' : 'library.sqlite-wal'))) await setTimeout(1);
      const moment = Math.round(random() * WORK[kind].ms);
      await setTimeout(moment);
      state.struck = true;
      await Promise.all([victim.strike(), working, noting]);
      const when = `kill ${kill}, ${moment} ms into ${kind}`;
      expect(state.failures, when).toEqual([]);
      if (migrates) {
        const after = freshService(undefined, { folder });
        expect(await after.api.overview({}), when).toMatchObject({ articles: 68, reviewed: 60 });
        await after.close();
      }
      expectWhole(folder, acknowledged, when);
    }
    expect(notes.size).toBeGreaterThan(0);
  },
);
