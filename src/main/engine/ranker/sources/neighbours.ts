// The tags of the training articles that share most of an article's rarer terms.
import { crc32 } from 'node:zlib';
import { FULL, addProduct, columnOf, entryOf, highest, rowsOf, stepsOf, transposed } from '../../../ml/sparse';
import { isOfHeadline } from '../../../ml/text/terms';
import { textOf } from '../../../ml/text/tokenize';
import type { Article } from '../../kinds/articles';
import { floatsIn, integersIn, sparseRowsIn, storedLists } from '../../kinds/stored-list';
import type { Lesson, Source } from './source';

const NEIGHBOURS = 20;
const SHARPNESS = 12;
/** These two bound the time of a search, however large the library is. */
const MOST_ARTICLES = 50_000;
const RARE = { share: 0.04, least: 50, most: 500 };

/** The vector's terms whose idf reaches the bar, at unit length. */
function rarePart(vector: Int32Array, isRare: Uint8Array): Int32Array {
  const kept = new Int32Array(vector.length);
  let [length, squares] = [0, 0];
  for (let i = 0; i < vector.length; i++) {
    if (!isRare[columnOf(vector[i]!)]) continue;
    kept[length++] = vector[i]!;
    squares += stepsOf(vector[i]!) ** 2;
  }
  const scale = FULL / Math.sqrt(squares || 1);
  for (let i = 0; i < length; i++) kept[i] = entryOf(columnOf(kept[i]!), scale * stepsOf(kept[i]!));
  return kept.subarray(0, length);
}

function rareTerms({ terms, idf }: Lesson['lexicon'], bar: number): Uint8Array {
  return new Uint8Array(terms.length).map((_, id) => Number(idf[id]! >= bar && !isOfHeadline(terms[id]!)));
}

function checksumOf({ tokens }: Article): number {
  const { title, body } = textOf(tokens);
  return crc32(body, crc32(title)) | 0;
}

/** The parent's articles, but for those that have been corrected since. */
function inheritedArticles({ parent }: Lesson, replaced: Set<number>) {
  if (!parent) return [];
  const checksums = integersIn(parent.arrays, 'checksums');
  const vectors = rowsOf(transposed(rowsOf(sparseRowsIn(parent.arrays)), checksums.length));
  const tags = rowsOf({ starts: integersIn(parent.arrays, 'tagStarts'), entries: integersIn(parent.arrays, 'tags') });
  const labelAt = new Map(parent.places.map((place, label) => [place, label]));
  return Array.from(checksums, (checksum, i) => ({
    checksum,
    vector: vectors[i]!,
    positives: [...tags[i]!].flatMap((place) => labelAt.get(place) ?? []),
  })).filter(({ checksum }) => !replaced.has(checksum));
}

export const neighbours: Source = {
  name: 'neighbours',
  clues: { votes: 1.5, nearest: 0, closest: 0 },
  isPrivate: true,

  learn(lesson) {
    const { articles, lexicon, parent } = lesson;
    const count = Math.min(MOST_ARTICLES, articles.length);
    const commonest = Math.min(RARE.most, Math.max(RARE.least, RARE.share * count));
    const bar = parent ? floatsIn(parent.arrays, 'bar') : Float32Array.of(1 + Math.log(count / commonest));
    const isRare = rareTerms(lexicon, bar[0]!);
    const own = articles.slice(-count).map((article) => ({
      checksum: checksumOf(article),
      vector: rarePart(article.vector, isRare),
      positives: article.positives,
    }));
    const kept = [...inheritedArticles(lesson, new Set(own.map(({ checksum }) => checksum))), ...own].slice(
      -MOST_ARTICLES,
    );
    let end = 0;
    return storedLists({
      ...transposed(
        kept.map(({ vector }) => vector),
        lexicon.terms.length,
      ),
      bar,
      checksums: new Int32Array(kept.map(({ checksum }) => checksum)),
      tagStarts: new Int32Array([0, ...kept.map(({ positives }) => (end += positives.length))]),
      tags: new Int32Array(kept.flatMap(({ positives }) => positives)),
    });
  },

  load(arrays, { lexicon }) {
    const [byTerm, isRare] = [sparseRowsIn(arrays), rareTerms(lexicon, floatsIn(arrays, 'bar', 1)[0]!)];
    const tags = rowsOf({ starts: integersIn(arrays, 'tagStarts'), entries: integersIn(arrays, 'tags') });
    const cosines = new Float32Array(tags.length);
    return (vector, [votes, nearest, closest]) => {
      addProduct(cosines.fill(0), rarePart(vector, isRare), byTerm, 1 / FULL);
      const found = highest(cosines, NEIGHBOURS, 0);
      const weights = found.map((article) => Math.exp(SHARPNESS * cosines[article]!));
      // Places that no article fills count as strangers with no tag.
      const total = weights.reduce((a, b) => a + b, NEIGHBOURS - found.length);
      votes!.fill(0);
      nearest!.fill(0);
      closest!.fill(cosines[found[0]!] ?? 0);
      found.forEach((article, place) => {
        for (const label of tags[article]!) {
          votes![label]! += weights[place]! / total;
          nearest![label] ||= cosines[article]!;
        }
      });
    };
  },
};
