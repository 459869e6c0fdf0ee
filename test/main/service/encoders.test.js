import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { readSnapshot } from '../../../src/main/ml/snapshot';
import { QUICK, corpus, withoutTags } from '../../support/corpus';
import { encoderFiles, mockHub, tinyEncoder } from '../../support/encoder';
import { freshService, problem, workspace } from '../../support/workspace';

const NAME = 'tests/tiny';
const SMALL = { epochs: 20, encoderRate: 0.003, batchSize: 8, vectorSize: 16, hiddenWidth: 16 };

async function withHub(files, tamper) {
  const hub = await mockHub(NAME, files, tamper);
  onTestFinished(hub.close);
  const encoderFolder = workspace().path('encoders');
  const service = freshService(undefined, { hub: hub.url(''), encoderFolder, proxyFor: () => '' });
  return { ...service, hub, folder: `${encoderFolder}/tests--tiny` };
}

test('an encoder is downloaded only when it is named, and then works offline and on another computer', async () => {
  const { api, add, find, hub, path } = await withHub(encoderFiles());
  await add('a.jsonl', corpus(100));
  await expect(api.train({ kind: 'lbgcn' })).rejects.toMatchObject(problem('encoderNotHere'));
  await expect(api.train({ kind: 'lbgcn', settings: { encoder: NAME, epoch: 1 } })).rejects.toMatchObject(
    problem('unknownSetting'),
  );
  expect(hub.requests).toEqual([]);

  await api.useEncoder({ name: NAME });
  hub.close();
  await api.train({ kind: 'lbgcn', settings: { ...SMALL, encoder: NAME } });
  await add('today.jsonl', withoutTags(corpus(8, 2)));
  expect((await find('tag:并购 is:suggested')).map(({ id }) => id).sort()).toEqual(['s2-1', 's2-5']);

  const { file: model } = await api.exportModel({ file: path('shared.tagwire') });
  const other = freshService();
  const asked = other.file('asked.jsonl', withoutTags(corpus(2, 3)));
  expect(await other.api.predict({ model, file: asked })).toEqual(await api.predict({ file: asked }));
});

test('a download that breaks off goes on from where it was', async () => {
  const files = encoderFiles();
  files['model.safetensors'] = Buffer.concat([files['model.safetensors'], Buffer.alloc(5 * 2 ** 20, 7)]);
  let connected = false;
  const { api, hub, folder } = await withHub(files, (bytes, { start }) => (start === 0 || connected) && bytes);
  await expect(api.useEncoder({ name: NAME })).rejects.toThrow();
  expect(existsSync(`${folder}/model.safetensors`)).toBe(false);
  connected = true;
  hub.requests.length = 0;
  await api.useEncoder({ name: NAME });
  expect(hub.requests.flatMap(({ headers }) => headers.range ?? [])).toEqual([
    expect.stringMatching(/^bytes=4194304-/),
  ]);
  expect(readFileSync(`${folder}/model.safetensors`).equals(files['model.safetensors'])).toBe(true);
});

test('a damaged download is thrown away, and a wrong name or family is refused', async () => {
  const { api, folder } = await withHub(encoderFiles(), (bytes, { file }) =>
    file === 'model.safetensors' ? bytes.toReversed() : bytes,
  );
  await expect(api.useEncoder({ name: NAME })).rejects.toMatchObject(problem('downloadDamaged'));
  expect(readdirSync(folder).sort()).toEqual(['config.json', 'tokenizer.json']);
  await expect(api.useEncoder({ name: 'tests/absent' })).rejects.toMatchObject(problem('notOnHub'));
  await expect(api.useEncoder({ name: 'two words' })).rejects.toMatchObject(problem('unknownEncoder'));
  await expect(api.useEncoder({ name: tinyEncoder(workspace(), 'gpt2') })).rejects.toMatchObject(problem('badEncoder'));
  expect((await api.encoders({})).filter(({ inUse }) => inUse)).toEqual([]);
});

test('a fine-tuning leaves the cached article vectors for the next full training', async () => {
  const { api, add, path } = freshService();
  const cached = () => [...readSnapshot(path('library/cache/article-vectors')).keys()];
  await add('a.jsonl', corpus(60));
  const { id } = await api.train({ kind: 'lbgcn', settings: { ...SMALL, encoder: tinyEncoder(workspace()) } });
  const before = cached();
  expect(before.length).toBeGreaterThan(30);
  await add('b.jsonl', corpus(12, 2));
  await api.train({ from: id });
  expect(cached()).toEqual(expect.arrayContaining(before));
});

test('auto and the search for a new tag’s examples try the library’s encoder', async () => {
  const { api, add, find } = freshService();
  await add('a.jsonl', corpus(160));
  await add('today.jsonl', withoutTags(corpus(24, 2)));
  await api.useEncoder({ name: tinyEncoder(workspace()) });
  const { worth } = await api.train({ settings: { ...QUICK, epochs: 2 } });
  expect(worth).toMatchObject({ network: expect.any(Number), encoder: expect.any(Number) });
  expect(await find('tag:并购 is:suggested')).toHaveLength(6);

  await api.saveTag({ tag: 'Credit', description: 'bond coupon loan' });
  const picks = (await api.queue({ tag: 'Credit' })).filter(({ reason }) => reason === 'aimed');
  expect((await api.articles({ keys: [picks[0].key] }))[0].id).toMatch(/^s2-(2|10|18)$/);

  const [times] = Object.values(await api.estimateEncoders({}));
  expect(Object.keys(times)).toEqual(['none', 'half', 'all']);
  expect(times.all).toBeLessThan(times.none);
});
