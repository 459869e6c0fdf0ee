import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { epochSchema, metricsSchema, settingsSchema, worthSchema } from '../../shared/models';
import { Problem, causeOf } from '../../shared/problem';
import { whenFree } from '../../shared/when-free';
import { gzipParts } from './gzip-parts';
import type { Parameters, StoredArray } from './kinds/kind';
import { sharedArrays } from './kinds/shared-form';
import { withoutDeletedNames } from './ranker/deleted-names';
import { ownLabelsOf } from './ranker/joined-form';
import { withoutFormerNames } from './released/hidden-names';

// A model file is gzipped, so a checksum covers all of it. Inside: one line of JSON, then the arrays' bytes in order.
const FORMAT = 'tagwire-model';
const VERSION = 3;
const MOST_BYTES = 2 ** 31 - 1;
const ARRAY_TYPES = { float32: Float32Array, int32: Int32Array };

const labelsSchema = z.array(
  z.object({
    name: z.string(),
    trainCount: z.number(),
    cut: z.number(),
    calibration: z.object({ slope: z.number().positive(), offset: z.number() }).optional(),
  }),
);

const manifestSchema = z.object({
  kind: z.string(),
  settings: settingsSchema,
  seed: z.number(),
  parent: z.string().nullable(),
  labels: labelsSchema,
  history: z.array(epochSchema),
  metrics: metricsSchema,
  worth: worthSchema.optional(),
  /** Of the model's shared form, where it has one. */
  shared: z.object({ labels: labelsSchema, metrics: metricsSchema }).optional(),
});
export type Manifest = z.infer<typeof manifestSchema>;

const envelopeSchema = z.object({ format: z.literal(FORMAT), version: z.int() });

const headerSchema = z.object({
  manifest: manifestSchema,
  vocabulary: z.array(z.string()),
  arrays: z.array(z.object({ name: z.string(), type: z.enum(['float32', 'int32']), shape: z.array(z.int().min(0)) })),
});

export interface Model extends Parameters {
  manifest: Manifest;
}

/** The model as a colleague may have it, with its own thresholds and figures. */
export function sharedForm({ manifest: { shared, ...manifest }, vocabulary, arrays }: Model): Model {
  const { neighbours: _, ...worth } = manifest.worth ?? {};
  return { manifest: { ...manifest, ...(shared && { ...shared, worth }) }, vocabulary, arrays: sharedArrays(arrays) };
}

/** The file names its tags only as the manifest's labels do. */
export function writeModel(file: string, { manifest, vocabulary: given, arrays: all }: Model): void {
  // A deleted tag's label has no name.
  const arrays = withoutDeletedNames(
    all,
    manifest.labels.map(({ name }) => name !== ''),
  );
  const vocabulary = arrays.vocabularySizes ? withoutFormerNames(given, ownLabelsOf(arrays, manifest.labels)) : given;
  const index = Object.entries(arrays).map(([name, { shape, values }]) => ({
    name,
    type: values instanceof Int32Array ? 'int32' : 'float32',
    shape,
  }));
  const header = JSON.stringify({ format: FORMAT, version: VERSION, manifest, vocabulary, arrays: index });
  const bodies = Object.values(arrays).map(({ values }) =>
    Buffer.from(values.buffer, values.byteOffset, values.byteLength),
  );
  try {
    const bytes = gzipParts([Buffer.from(`${header}\n`), ...bodies]);
    whenFree(() => writeFileAtomic.sync(file, bytes));
  } catch (error) {
    throw new Problem('fileUnwritable', { file, cause: causeOf(error) });
  }
}

function parseModel(file: string): Model {
  const bytes = gunzipSync(readFileSync(file), { maxOutputLength: MOST_BYTES });
  let offset = bytes.indexOf('\n') + 1;
  const json: unknown = JSON.parse(bytes.toString('utf8', 0, offset));
  if (envelopeSchema.parse(json).version > VERSION) throw new Problem('modelTooNew', { file });
  const { manifest, vocabulary, arrays: index } = headerSchema.parse(json);

  const arrays = index.map(({ name, type, shape }): [string, StoredArray] => {
    const start = offset;
    offset += shape.reduce((a, b) => a * b, 4);
    if (offset > bytes.length) throw new Error('it is cut short');
    return [name, { shape, values: new ARRAY_TYPES[type](new Uint8Array(bytes.subarray(start, offset)).buffer) }];
  });
  return { manifest, vocabulary, arrays: Object.fromEntries(arrays) };
}

export function readModel(file: string): Model {
  try {
    return parseModel(file);
  } catch (error) {
    if (error instanceof Problem) throw error;
    const foreign = error instanceof z.ZodError || error instanceof SyntaxError;
    throw new Problem('modelDamaged', { file, cause: foreign ? 'it is not a Tagwire model' : causeOf(error) });
  }
}
