import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { environmentFor } from '../../src/main/engine/backends/environment';
import { chunks } from '../../src/shared/chunks';
import type { BackendName } from '../../src/shared/models';
import { readCorpus } from '../corpus';
import { scratchFolder } from '../scratch';
import { startTable } from '../table';
import { PEER_FOLDER, peerPython } from './python';
import { SAME_WITHIN, median, run } from './run';

const BATCH = 16;
const MOST_PIECES = 64;

export interface EncoderRace {
  folder: string;
  maxPieces: number;
  batches: string[][];
}

export interface EncoderResult {
  /** Articles a second. */
  speed: number;
  pieces: number[][];
  /** Of every piece in the first batch. */
  states: number[];
}

interface Options {
  data: string;
  folder: string[];
  backend: BackendName;
  python?: string;
  batches: number;
  rounds: number;
}

/** Fails unless both split the text alike, and their states agree. */
export function benchEncoder({
  data,
  folder: folders,
  backend,
  python = peerPython(),
  batches,
  rounds,
}: Options): void {
  const [english, chinese] = ['reuters21578', 'cls_telegraph'].map((corpus) => readCorpus(data, corpus, 'train'));
  const texts = Array.from({ length: batches * BATCH }, (_, i) => {
    const { title, body } = (i % 2 === 0 ? english! : chinese!)[i]!;
    return `${title} ${body}`.replaceAll(/\s+/g, ' ').trim();
  });
  const file = join(scratchFolder(), 'race.json');
  const printRow = startTable(['Encoder', 'PyTorch /s', `${backend} /s`, '× PyTorch', 'Largest difference']);
  for (const folder of folders) {
    writeFileSync(
      file,
      JSON.stringify({ folder, maxPieces: MOST_PIECES, batches: chunks(texts, BATCH) } satisfies EncoderRace),
    );
    const results = Array.from({ length: rounds }, () => ({
      peer: run<EncoderResult>(
        python,
        [join(PEER_FOLDER, 'encoder.py'), file, String(availableParallelism())],
        environmentFor(),
      ),
      own: run<EncoderResult>(
        process.execPath,
        [join(import.meta.dirname, 'encoder-contestant.js'), file, backend],
        environmentFor(backend),
      ),
    }));
    const { peer, own } = results[0]!;
    const differing = peer.pieces.findIndex((ids, i) => ids.join() !== own.pieces[i]!.join());
    if (differing >= 0) throw new Error(`${folder} splits this differently in the two: ${texts[differing]}`);
    const difference = peer.states.reduce((most, value, i) => Math.max(most, Math.abs(value - own.states[i]!)), 0);
    if (!(difference < SAME_WITHIN)) throw new Error(`${folder} differs from the reference by ${difference}.`);
    const [theirs, ours] = (['peer', 'own'] as const).map((side) =>
      median(results.map((result) => result[side].speed)),
    );
    printRow([folder, theirs!.toFixed(1), ours!.toFixed(1), (ours! / theirs!).toFixed(2), difference.toExponential(1)]);
  }
}
