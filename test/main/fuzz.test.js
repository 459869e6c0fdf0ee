// Whatever they are given, the parsers answer or name a problem, and never break in another way.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readModel } from '../../src/main/engine/model-file';
import { DateOrderEvidence, parseDate } from '../../src/main/ingest/dates';
import { verdictsIn } from '../../src/main/ingest/tables/tag-cells';
import { TagStyleEvidence } from '../../src/main/ingest/tables/tag-style';
import { Problem } from '../../src/shared/problem';
import { corpus } from '../support/corpus';
import { freshService, workspace } from '../support/workspace';

const seeded = (numRuns) => ({ seed: 1, numRuns });
const madeOf = (pieces) =>
  fc.string({
    unit: fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...pieces) }, fc.string({ unit: 'binary', maxLength: 2 })),
    maxLength: 16,
  });

function unlessProblem(error) {
  if (!(error instanceof Problem) || error.detail.code === 'unexpected') throw error;
}

function attempt(read) {
  try {
    return read();
  } catch (error) {
    return unlessProblem(error);
  }
}

test('the query language, down to SQLite', async () => {
  const { api, add } = freshService();
  await add('a.jsonl', corpus(12));
  const pieces = `profit 收 " ' ( ) - OR AND NEAR * ^ % _ \\ ; { } : tag: company: source: folder: is:read after: 2026-01-01 confidence:> 80 \0`;
  const property = fc.asyncProperty(madeOf([...pieces.split(' '), ' ', ' ', ' ']), async (query) => {
    expect((await api.search({ query }).catch(unlessProblem))?.length ?? 0).toBeLessThanOrEqual(12);
  });
  await fc.assert(property, {
    ...seeded(600),
    examples: [['('.repeat(3999)], ['-('.repeat(1999)], ['a OR '.repeat(790)], ['a '.repeat(1999)]],
  });
  expect(await api.search({})).toHaveLength(12);
});

test('tag cells', () => {
  const cell = fc.oneof(
    madeOf(`[ ] ' " \\ , ; | ， null {} # ( ) 1 a 并`.split(' ').concat(' ', '\n')),
    fc.jsonValue({ maxDepth: 2 }),
  );
  const property = fc.property(cell, fc.string({ unit: 'binary', minLength: 1, maxLength: 3 }), (given, separators) => {
    const evidence = new TagStyleEvidence();
    evidence.add(given);
    for (const style of [evidence.style(separators, true), evidence.style(evidence.separator(), false)])
      for (const name of attempt(() => verdictsIn(given, style))?.confirmed ?? []) expect(name).toMatch(/^\S( ?\S)*$/);
  });
  fc.assert(property, seeded(3000));
});

test('dates', () => {
  const pieces = '2026 26 99999 0 1 02 12 13 31 45678 - / . : T Z + 年 月 日 下午 pm Jan Sept Mon GMT EST , ( )'.split(
    ' ',
  );
  const property = fc.property(madeOf([...pieces, ' ', ' ']), fc.constantFrom('dmy', 'mdy', 'ymd'), (text, order) => {
    new DateOrderEvidence().add(text, 'row 1');
    const date = attempt(() => parseDate(text, 'Asia/Shanghai', order));
    if (date) expect(date.toISO()).toMatch(/^\d{4}-\d\d-\d\dT/);
  });
  fc.assert(property, seeded(3000));
});

const MODELS = join(import.meta.dirname, '../fixtures/format-1/models');

test('the model file’s bytes', () => {
  const { file } = workspace();
  const bytes = gunzipSync(readFileSync(join(MODELS, 'linear-9df80f.tagwire')));
  const edit = fc.tuple(fc.nat(bytes.indexOf('\n')), fc.constantFrom(...Buffer.from('0199-e",[]{}\n')));
  const property = fc.property(fc.array(edit, { maxLength: 3 }), fc.nat(2), (edits, cut) => {
    const changed = Buffer.from(bytes.subarray(0, bytes.length - Math.floor(cut / 2)));
    for (const [place, byte] of edits) changed[place] = byte;
    const { arrays = {} } = attempt(() => readModel(file('m', gzipSync(changed, { level: 0 })))) ?? {};
    for (const { shape, values } of Object.values(arrays))
      expect(values).toHaveLength(shape.reduce((a, b) => a * b, 1));
  });
  fc.assert(property, seeded(300));
});

test.each(['linear-9df80f', 'fmlg-5f9519'])(
  'a model like %s, whose parts do not fit, is refused or scores in numbers',
  async (id) => {
    const { api, file } = freshService();
    const bytes = gunzipSync(readFileSync(join(MODELS, `${id}.tagwire`)));
    const [header, rest] = [bytes.subarray(0, bytes.indexOf('\n')), bytes.subarray(bytes.indexOf('\n'))];
    const asked = file('asked.jsonl', corpus(2));
    const changes = [
      ({ manifest }) => (manifest.kind = 'constructor'),
      ({ manifest }) => manifest.labels.push({ name: 'extra', trainCount: 1, cut: 0 }),
      ({ manifest }) => (manifest.settings = {}),
      ({ manifest }) => Object.assign(manifest.settings, { batchSize: 0, maxTokens: -1, graphSteps: 1e9 }),
      ({ vocabulary }) => vocabulary.unshift(...Array.from({ length: 500 }, (_, i) => `w${i}`)),
      ({ arrays }) => arrays.pop(),
      ({ arrays }) => (arrays[0].name = '__proto__'),
      ({ arrays }) => arrays.forEach(({ shape }) => shape.reverse()),
    ];
    for (const [index, change] of changes.entries()) {
      const json = JSON.parse(header);
      change(json);
      const model = file(`${index}.tagwire`, gzipSync(Buffer.concat([Buffer.from(JSON.stringify(json)), rest])));
      const predictions = (await api.predict({ model, file: asked }).catch(unlessProblem)) ?? [];
      for (const { scores } of predictions)
        expect(Object.values(scores).every(Number.isFinite), String(change)).toBe(true);
    }
  },
);
