// Reads an encoder as the `transformers` library saves it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { Problem, causeOf } from '../../../shared/problem';
import { rowOf } from '../nn/layers/vectors';
import type { StoredArray } from '../kinds/kind';
import type { Arrays } from '../nn/training/arrays';
import { openSafetensors } from './safetensors';
import type { StoredEncoder } from './stored';

const configSchema = z.object({
  model_type: z.enum(['bert', 'roberta', 'xlm-roberta']),
  hidden_act: z.literal('gelu').default('gelu'),
  position_embedding_type: z.literal('absolute').default('absolute'),
  hidden_size: z.int().positive(),
  intermediate_size: z.int().positive(),
  num_hidden_layers: z.int().positive(),
  num_attention_heads: z.int().positive(),
  layer_norm_eps: z.number().default(1e-12),
  pad_token_id: z.int().default(1),
});

const DENSE = {
  query: 'attention.self.query',
  key: 'attention.self.key',
  value: 'attention.self.value',
  attended: 'attention.output.dense',
  widening: 'intermediate.dense',
  narrowing: 'output.dense',
};
const NORMS = { firstNorm: 'attention.output.LayerNorm', secondNorm: 'output.LayerNorm' };

function reading<T>(folder: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    const cause =
      error instanceof z.ZodError
        ? z
            .prettifyError(error)
            .replaceAll(/\s*[✖→]/g, '')
            .trim()
        : causeOf(error);
    throw new Problem('badEncoder', { folder, cause });
  }
}

const jsonIn = (folder: string, name: string) => JSON.parse(readFileSync(join(folder, name), 'utf8')) as object;

export function readEncoderSize(folder: string) {
  const config = reading(folder, () => configSchema.parse(jsonIn(folder, 'config.json')));
  return { layers: config.num_hidden_layers, width: config.hidden_size };
}

function transposed({ shape: [rows = 0, columns = 0], values }: StoredArray): StoredArray {
  const turned = new Float32Array(values.length);
  for (let i = 0; i < rows; i++) for (let j = 0; j < columns; j++) turned[j * rows + i] = values[i * columns + j]!;
  return { shape: [columns, rows], values: turned };
}

export const readEncoder = (folder: string): StoredEncoder =>
  reading(folder, () => {
    const config = configSchema.parse(jsonIn(folder, 'config.json'));
    const file = openSafetensors(join(folder, 'model.safetensors'));
    // Names may begin with the architecture's, and early checkpoints call a norm's parts gamma and beta.
    const plain = (name: string) =>
      name
        .replace(/^(ro)?berta?\./, '')
        .replace(/gamma$/, 'weight')
        .replace(/beta$/, 'bias');
    const names = new Map(file.names.map((name) => [plain(name), name]));
    function read(name: string): StoredArray {
      if (!names.has(name)) throw new Error(`its weights lack ${name}`);
      return file.read(names.get(name)!);
    }

    const weights: Arrays = {};
    function add(own: string, name: string, change = (array: StoredArray) => array) {
      weights[own] = change(read(`${name}.weight`));
      weights[`${own}Bias`] = read(`${name}.bias`);
    }
    add('inputNorm', 'embeddings.LayerNorm');
    for (let layer = 0; layer < config.num_hidden_layers; layer++) {
      for (const [own, name] of Object.entries(DENSE))
        add(`${layer}.${own}`, `encoder.layer.${layer}.${name}`, transposed);
      for (const [own, name] of Object.entries(NORMS)) add(`${layer}.${own}`, `encoder.layer.${layer}.${name}`);
    }

    // RoBERTa counts positions from after its padding id. All text is of the first type.
    const width = config.hidden_size;
    const first = config.model_type === 'bert' ? 0 : config.pad_token_id + 1;
    const type = rowOf(read('embeddings.token_type_embeddings.weight'), 0);
    const positions = read('embeddings.position_embeddings.weight').values.subarray(first * width);
    return {
      design: {
        layers: config.num_hidden_layers,
        heads: config.num_attention_heads,
        epsilon: config.layer_norm_eps,
        tokenizer: jsonIn(folder, 'tokenizer.json'),
      },
      pieces: read('embeddings.word_embeddings.weight'),
      positions: {
        shape: [positions.length / width, width],
        values: positions.map((value, i) => value + type[i % width]!),
      },
      weights,
    };
  });
