// From text to LBGCN's features, and from training articles to the tables that those rest on.
import { pieceSplitter } from '../../encoder/pieces';
import type { StoredEncoder } from '../../encoder/stored';
import { VECTOR_LENGTH, atLength, dot, meanOfRows, rowOf, stacked, type Table } from '../layers/vectors';
import type { ArticleNode } from '../../kinds/encoder-graph';
import type { TokenizedExample } from '../../../ml/examples';
import type { StoredArray } from '../../kinds/kind';
import { storedList } from '../../kinds/stored-list';
import type { Tokens } from '../../../ml/text/tokenize';
import { encoder as wordEncoder, type TokenOptions } from '../../../ml/text/vocabulary';
import { edgesOfNewArticle, trainingEdges, type Edges } from './article-edges';
import { labelEmbedder } from './label-embedding';
import { buildWordGraph, type WordGraph } from './word-graph';
import { wordPairs } from './word-pairs';

export interface NodeSettings extends TokenOptions {
  maxPieces: number;
  window: number;
  edges: 'tfidfw' | 'tfidf';
  labelEmbedding: 'on' | 'off';
  labelThreshold: number;
}

export interface NodeSource {
  settings: NodeSettings;
  encoder: StoredEncoder;
  vocabulary: string[];
  wordVectors: Table;
  nameVectors: Table;
}

export type GraphTables = WordGraph & Record<'idf' | 'concentration' | 'centre' | 'spread', StoredArray>;

export function nodeMaker({ settings, encoder, vocabulary, wordVectors, nameVectors }: NodeSource) {
  const splitter = pieceSplitter(encoder, settings.maxPieces);
  const wordIds = wordEncoder(vocabulary, settings);
  const names = Array.from({ length: settings.labelEmbedding === 'on' ? nameVectors.shape[0]! : 0 }, (_, label) =>
    rowOf(nameVectors, label),
  );
  const enrich = labelEmbedder(wordVectors, names, settings.labelThreshold);
  const nodeOf = (tokens: Tokens, edges: Edges): ArticleNode => ({
    ids: splitter.ofArticle(tokens.source ?? tokens),
    edges,
    enrichment: enrich(edges.words),
  });

  return {
    unknownPiece: splitter.unknown,

    newArticle: (tokens: Tokens, { idf, concentration }: Pick<GraphTables, 'idf' | 'concentration'>) =>
      nodeOf(
        tokens,
        edgesOfNewArticle(wordIds(tokens), {
          idf: idf.values as Float32Array,
          concentration: concentration.values as Float32Array,
        }),
      ),

    trainingArticles(train: TokenizedExample[]) {
      const articles = train.map(({ tokens, cells }) => ({ ids: wordIds(tokens), cells }));
      const { edges, idf, concentration } = trainingEdges(articles, vocabulary.length, settings.edges);
      return {
        nodes: train.map(({ tokens }, i) => nodeOf(tokens, edges[i]!)),
        idf: storedList(idf),
        concentration: storedList(concentration),
      };
    },

    /** `vectors` are the articles' under the encoder as it came, which has learned no label. */
    graph(train: TokenizedExample[], nodes: ArticleNode[], vectors: Float32Array[]) {
      const centre = meanOfRows(stacked(vectors), [...vectors.keys()]);
      const centred = vectors.map((vector) => vector.map((value, i) => value - centre[i]!));
      const spread =
        VECTOR_LENGTH /
        (Math.sqrt(centred.reduce((sum, vector) => sum + dot(vector, vector), 0) / vectors.length) || 1);
      const joined = (first: Float32Array, second: Float32Array) => Float32Array.of(...first, ...second);
      const words = vocabulary.map((word, row) =>
        joined(atLength(meanOfRows(encoder.pieces, splitter.ofWord(word))), rowOf(wordVectors, row)),
      );
      const pairs = wordPairs(
        train.map(({ tokens }) => wordIds(tokens)),
        vocabulary.length,
        settings.window,
      );
      const articles = nodes.map(({ edges, enrichment }, i) => ({
        edges,
        node: joined(
          centred[i]!.map((value) => value * spread),
          enrichment,
        ),
      }));
      return {
        ...buildWordGraph(stacked(words), pairs, articles),
        centre: storedList(centre),
        spread: storedList(Float32Array.of(spread)),
      };
    },
  };
}
