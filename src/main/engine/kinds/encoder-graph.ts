// LBGCN's network: an encoder, and two graph convolutions over articles and words.
import * as tf from '@tensorflow/tfjs';
import type { StoredEncoder } from '../encoder/stored';
import { embedPieces, pooled, throughLayers, throughTunedLayers } from '../encoder/transformer';
import type { Edges } from '../nn/graph/article-edges';
import { attach, type WordGraph } from '../nn/graph/word-graph';
import { addScaled, rowOf, stacked } from '../nn/layers/vectors';
import { dense, times } from '../nn/ops/product';
import type { Encoded, ForwardPass, Weights } from '../nn/training/trainable';
import type { StoredArray } from './kind';

/** An article's features. `ids` are its pieces. */
export interface ArticleNode extends Encoded {
  edges: Edges;
  enrichment: Float32Array;
  /** Its vector under the encoder, where that is known and cannot change. */
  vector?: Float32Array;
}

export interface EncoderGraph {
  encoder: StoredEncoder;
  /** The encoder's weights that are not being learned, on the device. */
  fixed: Weights;
  frozenLayers: number;
  graph: WordGraph;
  /** The encoder's vectors are moved by `centre` and multiplied by `spread`, to the size of the word vectors. */
  centre: StoredArray;
  spread: number;
  epsilon: number;
}

const tensorOf = ({ shape, values }: StoredArray) => tf.tensor(values, shape);

/** The constants of a batch. The encoder's part of an article's own node is added when it is known. */
function neighbourhoodOf(articles: ArticleNode[], graph: WordGraph) {
  const rows = articles.map(({ edges }) => attach(edges, graph));
  const words = [...new Set(rows.flatMap((row) => [...row.words]))];
  const columnOf = new Map(words.map((word, column) => [word, column]));
  const toWords = new Float32Array(articles.length * words.length);
  const gathered = rows.map(({ words: own, weights, self }, article) => {
    const sum = new Float32Array(graph.nodes.shape[1]!);
    const { enrichment } = articles[article]!;
    addScaled(sum.subarray(-enrichment.length), enrichment, self);
    own.forEach((word, i) => {
      addScaled(sum, rowOf(graph.nodes, word), weights[i]!);
      toWords[article * words.length + columnOf.get(word)!] = weights[i]!;
    });
    return sum;
  });
  return {
    toSelf: tensorOf(stacked(rows.map(({ self }) => [self]))),
    toWords: tf.tensor(toWords, [articles.length, words.length]),
    ofArticles: tensorOf(stacked(gathered)),
    ofWords: tensorOf(stacked(words.map((word) => rowOf(graph.gathered, word)))),
  };
}

export function readWithGraph(articles: ArticleNode[], model: EncoderGraph): ForwardPass {
  const { encoder, fixed, frozenLayers, graph, centre, spread, epsilon } = model;
  const { design } = encoder;
  const lower = articles[0]!.vector
    ? undefined
    : throughLayers(embedPieces(encoder, fixed, articles), fixed, design, 0, frozenLayers);
  const { toSelf, toWords, ofArticles, ofWords } = neighbourhoodOf(articles, graph);

  return {
    logits(w, dropout) {
      const raw = lower
        ? pooled(throughTunedLayers(lower, w, design, frozenLayers))
        : tensorOf(stacked(articles.map(({ vector }) => vector!)));
      const vectors = tf.mul(tf.sub(raw, tensorOf(centre)), spread);
      function hidden(gathered: tf.Tensor): tf.Tensor {
        const states = tf.relu(dense(gathered, w.hidden!, w.hiddenBias!));
        return dropout ? tf.mul(states, dropout(states.shape)) : states;
      }
      const own = tf.pad(tf.mul(vectors, toSelf), [
        [0, 0],
        [0, articles[0]!.enrichment.length],
      ]);
      const second = tf.add(tf.mul(hidden(tf.add(ofArticles, own)), toSelf), times(toWords, hidden(ofWords)));
      const outputs = tf.concat([tf.mul(w.graphOutput!, epsilon), tf.mul(w.encoderOutput!, 1 - epsilon)], 1);
      return dense(tf.concat([second, vectors], 1), tf.transpose(outputs), w.outputBias!);
    },
  };
}
