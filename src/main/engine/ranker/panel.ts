// The sources of one model, heard together on one article at a time.
import { highest } from '../../ml/sparse';
import type { Lexicon } from '../../ml/text/lexicon';
import { PRIVATE } from '../kinds/shared-form';
import { SOURCES } from './sources';
import { prefixed, unprefixed, type Arrays } from '../nn/training/arrays';
import type { Lesson, Source } from './sources/source';

/** So many of an article's likeliest tags go to the ranker, with any others that look more likely than not. */
const CANDIDATES = 16;
/** The rest keep their order, this far below any threshold. */
const PASSED_OVER = -8;

export interface Evidence {
  /** For each label. The candidates' are still to be set. */
  logits: Float32Array;
  candidates: number[];
  /** Each candidate's clues, one after another. */
  rows: Float32Array;
  /** For each label, what is added to the ranker's logit. */
  lifts?: Float32Array;
}

export const priorsOf = (sources: Source[]) => Float32Array.from(sources.flatMap(({ clues }) => Object.values(clues)));

const prefixOf = ({ name, isPrivate }: Source) => `${isPrivate ? PRIVATE : ''}${name}/`;

export const sourcesIn = (arrays: Arrays) =>
  SOURCES.filter((source) => Object.keys(arrays).some((name) => name.startsWith(prefixOf(source))));

export function learnSources(sources: Source[], { parent, ...lesson }: Lesson): Arrays {
  const learned = sources.map((source) => {
    const own = parent && { ...parent, arrays: unprefixed(prefixOf(source), parent.arrays) };
    return prefixed(prefixOf(source), source.learn({ ...lesson, parent: own }));
  });
  return Object.assign({}, ...learned) as Arrays;
}

export function loadSources(sources: Source[], arrays: Arrays, model: { labels: number; lexicon: Lexicon }) {
  const witnesses = sources.map((source) => source.load(unprefixed(prefixOf(source), arrays), model));
  const sheets = sources.map(({ clues }) => Object.keys(clues).map(() => new Float32Array(model.labels)));
  const [clues, priors] = [sheets.flat(), priorsOf(sources)];
  const margins = clues[0]!;
  // Private sources have no say in who is a candidate, so a model without them has the same ones.
  const nominating = priorsOf(sources.filter(({ isPrivate }) => !isPrivate));

  function rowsOf(labels: number[]): Float32Array {
    const rows = new Float32Array(labels.length * priors.length);
    for (let i = 0, at = 0; i < labels.length; i++) for (const clue of clues) rows[at++] = clue[labels[i]!]!;
    return rows;
  }

  return {
    margins,
    hear(vector: Int32Array): Evidence {
      witnesses.forEach((witness, i) => witness(vector, sheets[i]!, margins));
      const logits = new Float32Array(model.labels);
      nominating.forEach((prior, clue) => {
        const values = clues[clue]!;
        if (prior !== 0) for (let label = 0; label < logits.length; label++) logits[label]! += prior * values[label]!;
      });
      let candidates = highest(logits, CANDIDATES);
      if (logits[candidates.at(-1)!]! > -1) candidates = highest(logits, logits.length, -1);
      for (let label = 0; label < logits.length; label++) logits[label]! += PASSED_OVER;
      return { logits, candidates, rows: rowsOf(candidates) };
    },
    /** A label's clues if no source were shown the neighbour's margin. Undefined where that changes nothing. */
    without(neighbour: number, label: number, vector: Int32Array): Float32Array | undefined {
      const [whole, rest] = [margins.slice(), margins.with(neighbour, -Infinity)].map((shown) => {
        witnesses.forEach((witness, i) => witness(vector, sheets[i]!, shown));
        return rowsOf([label]);
      });
      return neighbour !== label && rest!.some((clue, i) => clue !== whole![i]) ? rest : undefined;
    },
  };
}
