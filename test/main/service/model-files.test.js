import { spawnSync } from 'node:child_process';
import { readFileSync, readdirSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readModel } from '../../../src/main/engine/model-file';
import { finderOf, withoutFormerNames } from '../../../src/main/engine/released/hidden-names';
import { Library } from '../../../src/main/library/db/library';
import { holdModelFiles } from '../../../src/main/library/models/model-files';
import { addModel, copyModelFiles, deleteModels, listModels } from '../../../src/main/library/models/models';
import { termsOfName } from '../../../src/main/ml/text/terms';
import { isFromElsewhere } from '../../../src/shared/model-list';
import { corpus, withoutTags } from '../../support/corpus';
import { releasedLibrary } from '../../support/released-library';
import { PROGRAM_FOLDER, freshService, problem } from '../../support/workspace';

const [AUTO, CAML, LWAN] = ['auto-d40bd1', 'caml-ab421a', 'lwan-50e05f'];

const idsOf = async ({ api }) => (await api.models({})).map(({ id }) => id);
const filesOf = ({ inside }, id) => readdirSync(inside('models')).filter((name) => name.startsWith(id));

/** With `CAML` in use, and no backup. */
async function withModels() {
  const service = releasedLibrary();
  await service.api.models({});
  rmSync(service.inside('backups'), { recursive: true });
  change(service, (library) => library.run("UPDATE settings SET value = ? WHERE name = 'activeModel'", CAML));
  return service;
}

function change({ folder }, work) {
  const library = Library.open(folder);
  work(library);
  library.close();
}

/** Lists a copy of `LWAN`, as a training would. */
const addCopy = (service, id, facts, labels = ['earnings', '并购', 'debt, rated']) =>
  change(service, (library) => {
    const { active: _, ...summary } = listModels(library).find((model) => model.id === LWAN);
    writeFileSync(service.inside('cache', `${LWAN}.scores`), '');
    copyModelFiles(library, LWAN, id);
    addModel(library, { ...summary, id, createdAt: new Date().toISOString(), ...facts }, labels);
  });

describe('deleting', () => {
  test('a model goes with its baseline, and the active one or an unknown one stops them all', async () => {
    const service = await withModels();
    const { api } = service;
    const before = await idsOf(service);
    await expect(api.deleteModels({ models: [AUTO, CAML] })).rejects.toMatchObject(problem('modelInUse'));
    for (const other of ['nothing', `${AUTO}.yardstick`, '../library'])
      await expect(api.deleteModels({ models: [AUTO, other] })).rejects.toMatchObject(problem('modelNotListed'));
    expect([await idsOf(service), filesOf(service, AUTO).length]).toEqual([before, 4]);
    expect(await api.deleteModels({ models: [AUTO, AUTO] })).toEqual({ deleted: [AUTO], keptForBackups: [] });
    expect([await idsOf(service), filesOf(service, AUTO)]).toEqual([before.filter((id) => id !== AUTO), []]);
  });

  test('its files stay while a backup lists it, and go with the last such backup', async () => {
    const service = await withModels();
    const { api, inside } = service;
    const [first, second] = [await api.backUp({}), await api.backUp({})];
    expect(await api.deleteModels({ models: [AUTO] })).toMatchObject({ keptForBackups: [AUTO] });
    const without = await api.backUp({});
    await api.restoreBackup({ name: without.name });
    expect(await idsOf(service)).not.toContain(AUTO);
    rmSync(inside('backups', first.name));
    await api.keepUp({});
    expect(filesOf(service, AUTO)).toEqual(expect.arrayContaining([`${AUTO}.tagwire`, `${AUTO}.yardstick.tagwire`]));
    rmSync(inside('backups', second.name));
    await api.keepUp({});
    expect(filesOf(service, AUTO)).toEqual([]);
  });

  test('a backup that is still being made keeps them too', async () => {
    const service = await withModels();
    const backingUp = holdModelFiles(service);
    await service.api.deleteModels({ models: [LWAN] });
    expect(filesOf(service, LWAN)).toContain(`${LWAN}.tagwire`);
    backingUp.release();
    await service.api.backUp({});
    expect(filesOf(service, LWAN)).toEqual([]);
  });

  test('a backup that names an interim model restores whole after that model has gone', async () => {
    const service = await withModels();
    const { api } = service;
    await api.backUp({});
    addCopy(service, 'interim', { notes: [{ code: 'standIn' }] });
    await api.backUp({});
    change(service, (library) => deleteModels(library, ['interim']));
    await api.restoreBackup({});
    expect(await idsOf(service)).toContain('interim');
    await api.checkLibrary({});

    // As an earlier version left it.
    rmSync(service.inside('models', 'interim.tagwire'));
    await api.restoreBackup({});
    expect(await idsOf(service)).not.toContain('interim');
    await api.checkLibrary({});
  });

  test('a fine-tuned model outlives its parent, and is retrained as before', async () => {
    const service = await withModels();
    await service.api.backUp({});
    addCopy(service, 'imported', { origin: 'imported' });
    addCopy(service, 'from-imported', { parent: 'imported' });
    addCopy(service, 'from-own', { parent: AUTO });
    await service.api.deleteModels({ models: ['imported', AUTO] });
    const models = await service.api.models({});
    expect(['from-imported', 'from-own'].map((id) => isFromElsewhere(models, id))).toEqual([true, false]);
    await service.api.checkLibrary({});
  });

  test('both starters are in use when one is, and a deleted starter can be used again', async () => {
    const { api, add, path } = freshService(undefined, {
      starterFolder: join(PROGRAM_FOLDER, '../../resources/models'),
    });
    await add('a.jsonl', [{ title: 'Quillmere declares a dividend' }, { title: '霁禾集团将股份质押给银行' }]);
    await api.activateModel({ model: 'starter-en' });
    await expect(api.deleteModels({ models: ['starter-zh'] })).rejects.toMatchObject(problem('modelInUse'));
    await api.stopUsingModel({});
    const { name } = await api.backUp({});
    await api.deleteModels({ models: ['starter-en', 'starter-zh'] });
    await api.activateModel({ model: 'starter-en' });
    rmSync(path(`library/backups/${name}`));
    await api.keepUp({});
    expect(await api.models({})).toHaveLength(2);
    await api.checkLibrary({});
  });

  test('on the command line', async () => {
    const { folder } = await withModels();
    const remove = (...args) =>
      spawnSync(process.execPath, [join(PROGRAM_FOLDER, 'cli.js'), 'models', 'delete', ...args, '--library', folder], {
        encoding: 'utf8',
      });
    expect(remove(CAML)).toMatchObject({ status: 1, stderr: expect.stringContaining('is in use') });
    expect(JSON.parse(remove(AUTO, LWAN, '--json').stdout)).toEqual({ deleted: [AUTO, LWAN], keptForBackups: [] });
  });
});

describe('a restore', () => {
  const valuesIn = ({ inside }, sql) => {
    const db = new Database(inside('library.sqlite'));
    const rows = db.prepare(sql).raw().all();
    db.close();
    return rows;
  };

  test.each([
    ['sound', () => {}],
    ['damaged', (file) => writeFileSync(file, 'x'.repeat(9000))],
    ['missing', (file) => rmSync(file)],
  ])('of a library that is %s keeps the models trained since, under the tags’ restored names', async (_, harm) => {
    const service = await withModels();
    const { api, add, close, inside } = service;
    await api.backUp({});
    const tags = await api.tags({});
    await api.saveTag({ tag: 'earnings', rename: 'Results' });
    await add('later.jsonl', [{ title: 'wheat harvest', labels: ['crops'] }]);
    addCopy(service, 'later', {}, ['Results', 'crops']);
    const [[lastArticle]] = valuesIn(service, 'SELECT max(id) FROM articles');
    await close();
    harm(inside('library.sqlite'));

    for (let again = 0; again < 2; again++) {
      await api.restoreBackup({});
      expect((await api.models({}))[0]).toMatchObject({ id: 'later', active: false });
      expect([(await api.overview({})).activeModel, await api.tags({})]).toEqual([CAML, tags]);
      const sql = "SELECT label, name FROM model_tags LEFT JOIN tags ON id = tag_id WHERE model_id = 'later'";
      expect(valuesIn(service, sql)).toEqual([['Results', 'earnings']]);
    }
    await add('new.jsonl', [{ title: 'another story', labels: ['earnings', '并购', 'debt, rated'] }]);
    expect(await api.search({ query: 'another' })).toEqual([lastArticle + 1]);
  });

  test('of a backup of the first format keeps them too', async () => {
    const { api, inside } = releasedLibrary(1);
    const [{ id }] = (await api.models({})).filter(({ kind }) => kind === 'linear');
    const added = await api.importModel({ file: inside('models', `${id}.tagwire`) });
    await api.restoreBackup({});
    await api.saveTag({ tag: '并购', rename: 'Deals' });
    expect((await api.evaluate({ model: added.id })).labels.map(({ name }) => name)).toContain('Deals');
  });
});

test.each([
  [`${CAML}.tagwire`, (file) => truncateSync(file, 200)],
  [`${LWAN}.tagwire`, (file) => rmSync(file)],
  [`${LWAN}.heldout`, (file) => truncateSync(file, 50)],
  [`${AUTO}.yardstick.tagwire`, (file) => writeFileSync(file, readFileSync(file).fill(0, 300, 310))],
])('a check finds harm to %s, which stops no backup', async (name, harm) => {
  const { api, inside } = await withModels();
  await api.checkLibrary({});
  harm(inside('models', name));
  await expect(api.checkLibrary({})).rejects.toMatchObject({
    detail: { code: 'modelFilesDamaged', values: { files: inside('models', name) } },
  });
  expect(await api.backUp({})).toMatchObject({ reason: 'manual' });
});

describe('an exported model', () => {
  const textOf = (file) => gunzipSync(readFileSync(file)).toString().toLowerCase().replaceAll(' ', '');

  test('holds no former or deleted name, even after a fine-tuning, and tags as before', async () => {
    const { api, add, file, path } = freshService();
    const names = { earnings: 'Project Zephyr', 并购: '青鸾计划', 'debt, rated': 'Operation Quokka' };
    const named = (articles) => articles.map((own) => ({ ...own, labels: own.labels.map((tag) => names[tag]) }));
    await add('a.jsonl', [...named(corpus(160)), { title: 'wheat harvest', labels: ['Merged Marmot'] }]);
    await api.train({ settings: { budget: 'quick' } });
    await api.saveTag({ tag: 'Project Zephyr', rename: 'Results' });
    await api.saveTag({ tag: '青鸾计划', rename: '交易' });
    await api.mergeTags({ tag: 'Merged Marmot', into: 'Results' });
    await api.deleteTag({ tag: 'Operation Quokka' });
    const saying = [
      'the company on Project Zephyr',
      'the company on Project Other',
      '公司表示青鸾计划今天',
      'Merged Marmot',
    ];
    const asked = file('asked.jsonl', [...saying.map((title) => ({ title })), ...withoutTags(corpus(8, 2))]);

    async function expectClean(name) {
      await api.exportModel({ file: path(name) });
      expect(textOf(path(name))).not.toMatch(/zephyr|青鸾|quokka|marmot/);
      const predictions = await api.predict({ file: asked, model: path(name) });
      const hashes = Object.entries(readModel(path(name)).arrays).flatMap(([own, { values }]) =>
        /(^|\/)terms$/.test(own) ? [...values] : [],
      );
      expect(termsOfName('Operation Quokka').filter((term) => hashes.includes(term))).toEqual([]);
      // It does without the neighbours, so its chances differ a little.
      const labelsOf = (all) => all.slice(saying.length).map(({ labels }) => labels);
      expect(labelsOf(predictions)).toEqual(labelsOf(await api.predict({ file: asked })));
      expect(Object.keys(predictions[0].scores).sort()).toEqual(['Results', '交易']);
      expect(predictions[0].scores.Results).toBeGreaterThan(predictions[1].scores.Results);
    }
    await expectClean('first.tagwire');
    await add('b.jsonl', [{ title: 'takeover bid today', labels: ['交易'] }], { split: 'train' });
    await api.train({ from: (await api.overview({})).activeModel });
    await expectClean('tuned.tagwire');
  });

  test('of any released kind names only today’s tags, outside the words of its articles', async () => {
    const service = releasedLibrary();
    const { api, path } = service;
    await api.saveTag({ tag: 'earnings', rename: 'Results' });
    await api.deleteTag({ tag: 'debt, rated' });
    for (const model of await idsOf(service)) {
      await api.exportModel({ file: path('m.tagwire'), model });
      const { manifest, vocabulary } = readModel(path('m.tagwire'));
      expect(JSON.stringify(manifest), model).not.toMatch(/earnings|debt/);
      expect(vocabulary.filter((word) => /^ earnings $|debt/.test(word))).toEqual([]);
    }
  });

  test('finds a hidden name exactly where it would find the name', () => {
    const words = (maxLength) => fc.string({ unit: fc.constantFrom('a', 'b', ' ', '青', '鸾', '𠀀'), maxLength });
    fc.assert(
      fc.property(words(4), words(60), (phrase, text) => {
        const [hidden] = withoutFormerNames([phrase], [{ name: 'other' }]);
        expect(hidden).toMatch(/^(#[\w:]+)?$/);
        expect(finderOf(hidden)(text)).toBe(finderOf(phrase)(text));
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});
