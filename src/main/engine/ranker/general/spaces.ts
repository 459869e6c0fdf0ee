// Two views of the articles' mean word vectors, both fitted to the library's own news.
import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { dotProducts, joinRows } from '../../../ml/simd/product';
import { DIMENSIONS, toUnitLength } from '../../../ml/text/word-vectors';
import { floatsIn, storedLists } from '../../kinds/stored-list';
import { addScaled, dot } from '../../nn/layers/vectors';
import type { Arrays } from '../../nn/training/arrays';

/** With this many articles, half of their common direction is taken out. */
const ARTICLES_FOR_HALF = 5;
/** Stands for evenly spread articles: this many, and this share of the real ones. */
const EVEN = { articles: 100, share: 0.3 };

/** Unit rows. `centred` lacks what all the news has in common, and `white` also plays down the ways in which it varies most. */
export type Meanings = Record<'centred' | 'white', Float32Array>;

export const meaningAt = (rows: Float32Array, row: number) => rows.subarray(row * DIMENSIONS, (row + 1) * DIMENSIONS);

function centre(vectors: Float32Array[], common: Float32Array): Float32Array {
  const rows = joinRows(vectors);
  vectors.forEach((vector, row) => {
    addScaled(meaningAt(rows, row), common, -dot(vector, common));
    toUnitLength(meaningAt(rows, row));
  });
  return rows;
}

/** The library's own inverse does not know that it is a triangle, and would take a fifth of a whole lesson. */
function inverseOfLower(lower: Matrix): Float32Array {
  const inverse = new Float32Array(DIMENSIONS ** 2);
  for (let row = 0; row < DIMENSIONS; row++) {
    const [own, diagonal] = [meaningAt(inverse, row), lower.get(row, row)];
    own[row] = 1 / diagonal;
    for (let above = 0; above < row; above++)
      addScaled(own, meaningAt(inverse, above), -lower.get(row, above) / diagonal);
  }
  return inverse;
}

export function learnSpaces(vectors: Float32Array[]): Arrays {
  const count = vectors.length;
  const sum = new Float32Array(DIMENSIONS);
  for (const vector of vectors) addScaled(sum, vector, 1);
  const common = toUnitLength(sum).map((value) => value * Math.sqrt(count / (count + ARTICLES_FOR_HALF)));

  const [rows, columns] = [centre(vectors, common), new Float32Array(count * DIMENSIONS)];
  for (let at = 0; at < rows.length; at++) columns[(at % DIMENSIONS) * count + Math.floor(at / DIMENSIONS)] = rows[at]!;
  const products = dotProducts(columns, columns, count);
  const spread = Matrix.eye(DIMENSIONS, DIMENSIONS, (EVEN.articles + EVEN.share * count) / DIMENSIONS);
  if (count > 0) spread.add(Matrix.from1DArray(DIMENSIONS, DIMENSIONS, products));
  return storedLists({ common, whitening: inverseOfLower(new CholeskyDecomposition(spread).lowerTriangularMatrix) });
}

export function meaningsIn(arrays: Arrays, vectors: Float32Array[]): Meanings {
  const centred = centre(vectors, floatsIn(arrays, 'common', DIMENSIONS));
  const white = dotProducts(centred, floatsIn(arrays, 'whitening', DIMENSIONS ** 2), DIMENSIONS);
  vectors.forEach((_, row) => toUnitLength(meaningAt(white, row)));
  return { centred, white };
}
