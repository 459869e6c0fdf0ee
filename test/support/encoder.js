// A tiny encoder with random weights, as the `transformers` library would save it, and a hub that serves it.
import { createHash } from 'node:crypto';
import { seededRandom } from '../../src/shared/random';
import { corpus } from './corpus';
import { serve } from './server';

export const [WIDTH, LAYERS, HEADS] = [16, 2, 2];

const PIECES = [
  '[PAD]',
  '[UNK]',
  '[CLS]',
  '[SEP]',
  ...new Set(corpus(200).flatMap(({ title, body }) => `${title} ${body}`.match(/[a-z]+|\d|\p{Script=Han}/gu))),
  ...Array.from({ length: 10 }, (_, digit) => `##${digit}`),
];

const TOKENIZER = {
  added_tokens: PIECES.slice(0, 4).map((content, id) => ({ id, content, special: true })),
  normalizer: { type: 'BertNormalizer', clean_text: true, handle_chinese_chars: true, lowercase: true },
  pre_tokenizer: { type: 'BertPreTokenizer' },
  post_processor: { type: 'BertProcessing', cls: ['[CLS]', 2], sep: ['[SEP]', 3] },
  decoder: { type: 'WordPiece', prefix: '##' },
  model: {
    type: 'WordPiece',
    unk_token: '[UNK]',
    continuing_subword_prefix: '##',
    vocab: Object.fromEntries(PIECES.map((piece, id) => [piece, id])),
  },
};

const dense = (name, outputs = WIDTH, inputs = WIDTH) => [
  [`${name}.weight`, [outputs, inputs]],
  [`${name}.bias`, [outputs]],
];
const norm = (name) => [
  [`${name}.LayerNorm.weight`, [WIDTH]],
  [`${name}.LayerNorm.bias`, [WIDTH]],
];

const SHAPES = [
  ['embeddings.word_embeddings.weight', [PIECES.length, WIDTH]],
  ['embeddings.position_embeddings.weight', [66, WIDTH]],
  ['embeddings.token_type_embeddings.weight', [2, WIDTH]],
  ...norm('embeddings'),
  ...Array.from({ length: LAYERS }, (_, layer) => `encoder.layer.${layer}`).flatMap((layer) => [
    ...['self.query', 'self.key', 'self.value', 'output.dense'].flatMap((part) => dense(`${layer}.attention.${part}`)),
    ...norm(`${layer}.attention.output`),
    ...dense(`${layer}.intermediate.dense`, 2 * WIDTH),
    ...dense(`${layer}.output.dense`, WIDTH, 2 * WIDTH),
    ...norm(`${layer}.output`),
  ]),
];

const random = seededRandom(11);
const drawFor = (name) => () =>
  (name.includes('word_') ? 4 : 0.5) * (random() - 0.5) + Number(name.endsWith('Norm.weight'));

export const WEIGHTS = Object.fromEntries(
  SHAPES.map(([name, shape]) => [
    name,
    { shape, values: new Float32Array(shape.reduce((a, b) => a * b)).map(drawFor(name)) },
  ]),
);

function safetensors(prefix) {
  let end = 0;
  const entries = Object.entries(WEIGHTS).map(([name, { shape, values }]) => [
    prefix + name,
    { dtype: 'F32', shape, data_offsets: [end, (end += values.byteLength)] },
  ]);
  const index = Buffer.from(JSON.stringify(Object.fromEntries(entries)));
  const size = Buffer.alloc(8);
  size.writeUInt32LE(index.length);
  return Buffer.concat([size, index, ...Object.values(WEIGHTS).map(({ values }) => Buffer.from(values.buffer))]);
}

export const encoderFiles = (family = 'bert') => ({
  'config.json': JSON.stringify({
    model_type: family,
    hidden_size: WIDTH,
    intermediate_size: 2 * WIDTH,
    num_hidden_layers: LAYERS,
    num_attention_heads: HEADS,
    layer_norm_eps: 1e-5,
  }),
  'tokenizer.json': JSON.stringify(TOKENIZER),
  'model.safetensors': safetensors(`${family}.`),
});

/** Writes it into a workspace, and gives its folder. */
export function tinyEncoder({ path, file }, family) {
  for (const [name, contents] of Object.entries(encoderFiles(family))) file(`encoder/${name}`, contents);
  return path('encoder');
}

/** `tamper` may change each range's bytes, or give nothing to drop the connection. */
export function mockHub(name, files, tamper = (bytes) => bytes) {
  const pages = Object.entries(files).map(([file, contents]) => {
    const bytes = Buffer.from(contents);
    const etag = file.endsWith('.json')
      ? createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex')
      : createHash('sha256').update(bytes).digest('hex');
    function answer({ method, headers }, response) {
      if (method === 'HEAD')
        return response.writeHead(200, { etag: `"${etag}"`, 'content-length': bytes.length }).end();
      const [start, last] = headers.range.match(/\d+/g).map(Number);
      const sent = tamper(bytes.subarray(start, last + 1), { file, start });
      return sent ? response.writeHead(206).end(sent) : response.destroy();
    }
    return [`/${name}/resolve/main/${file}`, answer];
  });
  return serve(Object.fromEntries(pages));
}
