import { execFileSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { percent } from '../src/main/cli/text';
import type { Metrics } from '../src/shared/models';
import { corpusFile, readCorpus, splitsOf, writeArticles } from './corpus';
import { runTagwire } from './product';
import { scratchFolder } from './scratch';
import { peerPython } from './speed/python';
import { startTable } from './table';

const PEERS = resolve('bench', 'peers');

interface Options {
  data: string;
  corpus: string[];
  python?: string;
}

function runPeer(python: string, peer: string, folder: string) {
  const began = performance.now();
  const output = execFileSync(python, [join(PEERS, 'taggers.py'), peer, folder], {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const figures = JSON.parse(output.trim().split('\n').at(-1)!) as (number | null)[];
  return { seconds: (performance.now() - began) / 1000, figures };
}

/** The test articles come without their tags, so the training ends by tagging them. */
function runOwn(data: string, corpus: string) {
  const [library, other] = [scratchFolder(), scratchFolder()];
  const untagged = (splits: ReturnType<typeof splitsOf>) =>
    writeArticles(
      splits.flatMap((split) => readCorpus(data, corpus, split)).map(({ labels: _, ...article }) => article),
    );
  const imports = splitsOf(data, corpus).map((split) =>
    split === 'test' ? [untagged(['test'])] : [corpusFile(data, corpus, split), '--split', split],
  );
  const importing = imports.reduce((sum, args) => sum + runTagwire(library, ['import', ...args]).seconds, 0);
  const { seconds, result } = runTagwire(library, ['train', '--budget', 'quick']);
  runTagwire(library, ['import', corpusFile(data, corpus, 'test'), '--split', 'test']);
  const { microF1, macroF1, tailMacroF1 } = runTagwire(library, ['evaluate']).result as Metrics;

  const { id } = result as { id: string };
  runTagwire(other, ['import', untagged(splitsOf(data, corpus))]);
  const copy = runTagwire(other, ['models', 'import', join(library, 'models', `${id}.tagwire`)]).result as {
    id: string;
  };
  const tagging = runTagwire(other, ['tag', copy.id]);
  const rate = (tagging.result as { articles: number }).articles / tagging.seconds;
  return { importing, seconds, rate, figures: [microF1, macroF1, tailMacroF1] };
}

/** Every time includes starting the program and reading the text. */
export function benchTagger({ data, corpus: corpora, python = peerPython(PEERS) }: Options): void {
  const printRow = startTable(['Corpus', 'Tagger', 'Seconds', 'Micro / macro / tail F1', 'Articles tagged a second']);
  for (const corpus of corpora) {
    const row = (name: string, { seconds, figures }: ReturnType<typeof runPeer>, rate?: number) =>
      printRow([corpus, name, seconds.toFixed(1), figures.map(percent).join(' / '), rate?.toFixed(0) ?? '']);
    const own = runOwn(data, corpus);
    row('`quick`', own, own.rate);
    row('`quick`, with the import', { ...own, seconds: own.seconds + own.importing });
    for (const peer of ['scikit-learn', 'omikuji']) row(peer, runPeer(python, peer, join(data, corpus)));
  }
}
