// Encodes one race's batches on one backend, in a process of its own.
import { readFileSync } from 'node:fs';
import * as tf from '@tensorflow/tfjs';
import { readEncoder } from '../../src/main/engine/encoder/folder';
import { pieceSplitter } from '../../src/main/engine/encoder/pieces';
import { encodeBatch } from '../../src/main/engine/encoder/transformer';
import { secondsOf } from '../../src/main/engine/estimate';
import { startBackend } from '../../src/main/engine/backends/start';
import { toTensors } from '../../src/main/engine/nn/training/tensors';
import type { BackendName } from '../../src/shared/models';
import type { EncoderRace, EncoderResult } from './encoder';

const [file, backend] = process.argv.slice(2) as [string, BackendName];
await startBackend(backend);
const race = JSON.parse(readFileSync(file, 'utf8')) as EncoderRace;
const encoder = readEncoder(race.folder);
const { ofArticle } = pieceSplitter(encoder, race.maxPieces);
const weights = toTensors(encoder.weights);
const batches = race.batches.map((texts) => texts.map((body) => ({ ids: ofArticle({ title: '', body }) })));
const statesOf = (batch: (typeof batches)[number]) => tf.tidy(() => encodeBatch(encoder, weights, batch).states);

const first = (await statesOf(batches[0]!).array()) as number[][][];
const seconds = await secondsOf(async () => {
  for (const batch of batches) {
    const states = statesOf(batch);
    await states.data();
    states.dispose();
  }
});
const pieces = batches.flat().map(({ ids }) => [...ids]);
const result: EncoderResult = {
  speed: pieces.length / seconds,
  pieces,
  states: first.flatMap((tokens, article) => tokens.slice(0, pieces[article]!.length).flat()),
};
process.stdout.write(JSON.stringify(result), () => process.exit());
