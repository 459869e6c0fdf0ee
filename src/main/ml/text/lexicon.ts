// The terms that a model knows, and articles as TF-IDF vectors over them.
import type { Text } from '../../../shared/examples';
import { FULL, MOST_COLUMNS, entryOf } from '../sparse';
import { TermTable } from './term-table';
import { forEachTermOfArticle, inHeadline, isOfHeadline, mainTermsOf, termsOfName } from './terms';

const MOST_TERMS = 400_000;
/** A small library cannot spare the terms that it has seen only once. */
const KEEPS_ALL_BELOW = 400;
/** The headline is a second block of the vector, at this length beside the text's. */
const HEADLINE_WEIGHT = 0.55;

const LEAST_KNOWN = 0.05;

// While an article is read, an entry is a term's number and a count in the lowest bits.
const COUNT_BITS = 6;
const MOST_COUNT = 2 ** COUNT_BITS - 1;
const LOG_COUNT = Float32Array.from({ length: MOST_COUNT + 1 }, (_, count) => 1 + Math.log(count));

function termCounter(idOf: (term: number) => number): (text: Text) => Int32Array {
  const found = new Int32Array(2 ** 16);
  let counts = new Uint8Array(1024);
  let length = 0;
  function take(term: number): void {
    const id = idOf(term);
    if (id < 0 || length === found.length) return;
    if (id >= counts.length) {
      const old = counts;
      (counts = new Uint8Array(2 * id)).set(old);
    }
    if (counts[id] === 0) found[length++] = id;
    if (counts[id]! < MOST_COUNT) counts[id]!++;
  }
  return (text) => {
    length = 0;
    forEachTermOfArticle(text, take);
    const counted = new Int32Array(length);
    for (let i = 0; i < length; i++) {
      counted[i] = (found[i]! << COUNT_BITS) | counts[found[i]!]!;
      counts[found[i]!] = 0;
    }
    return counted;
  };
}

export class Lexicon {
  readonly table: TermTable;
  /** Of the article that is being read: in its text, and in its headline. */
  private readonly unknown = new Int32Array(2);
  private readonly count: (text: Text) => Int32Array;

  constructor(
    readonly terms: Int32Array,
    readonly idf: Float32Array,
    /** What a term that it does not know adds to an article's length. A small library knows few. */
    readonly unknownIdf = 0,
  ) {
    this.table = new TermTable(terms);
    this.count = termCounter((term) => {
      const id = this.table.find(term);
      if (id < 0) this.unknown[term & 1]!++;
      return id;
    });
  }

  /** Log-scaled counts times idf, at unit length, as the entries of ml/sparse.ts. */
  vectorOf(text: Text): Int32Array {
    return this.weigh(this.count(text));
  }

  /** Whether the text is in a language that it has not learned. Only the figures would be read, as if they were a table of results. */
  isForeign(text: Text): boolean {
    const terms = mainTermsOf(text);
    return terms.filter((term) => this.table.find(term) >= 0).length < LEAST_KNOWN * terms.length;
  }

  /** Works in place. */
  private weigh(counted: Int32Array): Int32Array {
    const { terms, idf, unknown, unknownIdf } = this;
    let [text, headline] = [unknown[0]! * unknownIdf ** 2, unknown[1]! * unknownIdf ** 2];
    unknown.fill(0);
    for (let i = 0; i < counted.length; i++) {
      const id = counted[i]! >>> COUNT_BITS;
      const squared = (LOG_COUNT[counted[i]! & MOST_COUNT]! * idf[id]!) ** 2;
      if (isOfHeadline(terms[id]!)) headline += squared;
      else text += squared;
    }
    const unit = FULL / Math.hypot(Math.sign(text), HEADLINE_WEIGHT * Math.sign(headline));
    [text, headline] = [unit / Math.sqrt(text), (unit * HEADLINE_WEIGHT) / Math.sqrt(headline)];
    for (let i = 0; i < counted.length; i++) {
      const id = counted[i]! >>> COUNT_BITS;
      const scale = isOfHeadline(terms[id]!) ? headline : text;
      counted[i] = entryOf(id, LOG_COUNT[counted[i]! & MOST_COUNT]! * idf[id]! * scale);
    }
    return counted;
  }

  /** Reads each text once. The terms of `names` are always kept, and a parent's keep their numbers and weights. */
  static learn(
    texts: Text[],
    names: string[],
    { parent, countsUnknown }: { parent?: Lexicon; countsUnknown?: boolean } = {},
  ): { lexicon: Lexicon; vectors: Int32Array[] } {
    const seen = new TermTable(parent?.terms);
    const inherited = seen.terms.length;
    for (const term of names.flatMap(termsOfName)) [term, inHeadline(term)].forEach((own) => seen.add(own));
    const required = seen.terms.length;
    const counted = texts.map(termCounter((term) => seen.add(term)));
    const articles = new Int32Array(seen.terms.length);
    for (const row of counted) for (let i = 0; i < row.length; i++) articles[row[i]! >>> COUNT_BITS]!++;

    const least = texts.length < KEEPS_ALL_BELOW ? 1 : 2;
    const ids = [...articles.keys()];
    const others = ids.filter((id) => id >= required && articles[id]! >= least);
    const kept = ids
      .slice(0, required)
      .concat(others.sort((a, b) => articles[b]! - articles[a]!).slice(0, MOST_TERMS))
      .slice(0, MOST_COLUMNS);
    // What is new to a parent was too rare for it to keep.
    const rarest = parent?.idf.reduce((a, b) => Math.max(a, b), 1);
    const idfOf = (id: number) =>
      id < inherited ? parent!.idf[id]! : (rarest ?? 1 + Math.log((1 + texts.length) / (1 + articles[id]!)));
    const lexicon = new Lexicon(
      new Int32Array(kept.map((id) => seen.terms[id]!)),
      new Float32Array(kept.map(idfOf)),
      countsUnknown ? 1 + Math.log((1 + texts.length) / 2) : 0,
    );

    const placeOf = new Int32Array(articles.length).fill(-1);
    kept.forEach((id, place) => (placeOf[id] = place));
    const vectors = counted.map((row) => {
      let length = 0;
      for (let i = 0; i < row.length; i++) {
        const place = placeOf[row[i]! >>> COUNT_BITS]!;
        if (place >= 0) row[length++] = (place << COUNT_BITS) | (row[i]! & MOST_COUNT);
        else lexicon.unknown[seen.terms[row[i]! >>> COUNT_BITS]! & 1]!++;
      }
      return lexicon.weigh(row.subarray(0, length));
    });
    return { lexicon, vectors };
  }
}
