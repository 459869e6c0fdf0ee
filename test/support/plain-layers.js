// The other networks' equations as plain loops over one article, in double precision. It shares no code with the engine.
import { dot, plainAttention, sigmoid, times } from './plain-fmlg';

export const sum = (values) => values.reduce((a, b) => a + b, 0);
export const plus = (a, b) => a.map((value, i) => value + b[i]);
export const relu = (vector) => vector.map((value) => Math.max(0, value));
const scaled = (vector, factor) => vector.map((value) => value * factor);
const leaky = (x) => (x > 0 ? x : 0.2 * x);
const columns = (rows) => rows[0].map((_, j) => rows.map((row) => row[j]));

export function softmax(scores) {
  const powers = scores.map(Math.exp);
  return scaled(powers, 1 / sum(powers));
}

export const attend = (queries, keys, values) =>
  queries.map((query) => times(softmax(keys.map((key) => dot(query, key))), values));

export function biLstm(tokens, input, state, bias) {
  function read(sequence, direction) {
    let h = bias[0][0].map(() => 0);
    let c = h;
    return sequence.map((x) => {
      const sums = plus(plus(times(x, input[direction]), times(h, state[direction])), bias[direction].flat());
      const gate = (place, j) => sums[place * c.length + j];
      c = c.map((old, j) => sigmoid(gate(1, j)) * old + sigmoid(gate(0, j)) * Math.tanh(gate(2, j)));
      return (h = c.map((memory, j) => sigmoid(gate(3, j)) * Math.tanh(memory)));
    });
  }
  const backward = read(tokens.toReversed(), 1).toReversed();
  return read(tokens, 0).map((h, t) => [...h, ...backward[t]]);
}

const leftOf = (window) => Math.floor((window.length - 1) / 2);

export const convolve = (tokens, filters, bias) =>
  tokens.map((_, t) =>
    filters.reduce((total, filter, k) => {
      const token = tokens[t + k - leftOf(filters)];
      return token ? plus(total, times(token, filter)) : total;
    }, bias),
  );

export function gatedPool(maps, taps, bias) {
  const f = (x) => Math.log(1 + Math.max(0, x));
  return [taps.slice(0, 1), taps.slice(1, 4), taps.slice(4)].flatMap((gate, g) =>
    columns(maps).map((map) => {
      const c = map.map(f);
      const a = c.map((_, t) => f(bias[g] + sum(gate.map((tap, k) => tap * (c[t + k - leftOf(gate)] ?? 0)))));
      return Math.max(...c.map((value, t) => value * a[t]));
    }),
  );
}

export function graphConvolution(nodes, mixing, weights) {
  const projected = nodes.map((node) => times(node, weights));
  return mixing.map((row) => times(row, projected));
}

export function graphAttention(nodes, mixing, weights, a) {
  const projected = nodes.map((node) => times(node, weights));
  return projected.map((own, i) => {
    const powers = projected.map(
      (other, j) => mixing[i][j] * Math.exp(leaky(dot(columns(a).flat(), [...own, ...other]))),
    );
    return times(scaled(powers, 1 / sum(powers)), projected);
  });
}

export function layerNorm(x, scale, shift, epsilon) {
  const mean = sum(x) / x.length;
  const variance = sum(x.map((value) => (value - mean) ** 2)) / x.length;
  return x.map((value, i) => ((value - mean) / Math.sqrt(variance + epsilon)) * scale[i] + shift[i]);
}

/** x Φ(x), with Φ from its power series. */
export function gelu(x) {
  let total = 0;
  for (let n = 0, term = x; n < 200; term *= (x * x) / (2 * ++n + 1)) total += term;
  return x * (0.5 + (total * Math.exp(-(x * x) / 2)) / Math.sqrt(2 * Math.PI));
}

export function interactiveAttention(M) {
  const tokenWeights = columns(columns(M).map(softmax)).map((beta) => sum(beta) / beta.length);
  return times(tokenWeights, M.map(softmax));
}

export function adaptiveFusion(text, gamma, label, bias, output) {
  const [ofText, ofLabel] = [sigmoid(text.at(-1)), sigmoid(gamma * label.at(-1))];
  return dot(
    output,
    relu(bias.map((b, i) => b + (ofText * text[i] + ofLabel * gamma * label[i]) / (ofText + ofLabel))),
  );
}

export function csgat(tokens, w) {
  const H = biLstm(tokens, w.lstmInput, w.lstmState, w.lstmBias);
  const pooled = [3, 4, 5].flatMap((window) =>
    columns(convolve(H, w[`filters${window}`], w[`filterBias${window}`])).map((map) => Math.max(0, ...map)),
  );
  const queries = H.map((h) => scaled(times(h, w.selfQueries), 1 / Math.sqrt(w.selfQueries[0].length)));
  const global = attend(
    queries,
    H.map((h) => times(h, w.selfKeys)),
    H,
  ).map((attended, t) => plus(attended, H[t]));
  const X = plainAttention(
    global.map((token) => plus(token, times(pooled, w.local))),
    w.queries,
  );

  const first = graphAttention(w.labelVectors, w.mixing, w.gat0, w.gatAttention0).map(relu);
  const second = graphAttention(first, w.mixing, w.gat1, w.gatAttention1).map(relu);
  const G = first.map((node, j) => times([...node, ...second[j]], w.labelProjection));
  const M = H.map((h) => G.map((g) => dot(h, g)));
  const gamma = interactiveAttention(M);

  return G.map((g, j) => {
    const L = scaled(g, gamma[j]);
    const [text, label] = [sigmoid(dot(X[j], w.textGate.flat())), sigmoid(dot(L, w.labelGate.flat()))];
    const E = scaled(plus(scaled(X[j], text), scaled(L, label)), 1 / (text + label));
    return dot(relu(plus(times(E, w.hidden), w.hiddenBias)), w.output[j]) + w.outputBias[j];
  });
}

export function tmllgcn(tokens, w, { ownShare }) {
  const pooled = [1, 2, 3, 4, 5].flatMap((window) =>
    gatedPool(
      convolve(tokens, w[`filters${window}`], w[`filterBias${window}`]),
      w[`gateTaps${window}`],
      w[`gateBias${window}`],
    ),
  );
  const x = plus(times(layerNorm(pooled, w.pooledScale, w.pooledShift, 1e-5), w.projection), w.projectionBias);
  const mixing = w.mixing.map((row, i) => row.map((weight, j) => (1 - ownShare) * weight + (i === j ? ownShare : 0)));
  const hidden = graphConvolution(w.labelVectors, mixing, w.gcn0).map((node) => node.map(leaky));
  return graphConvolution(hidden, mixing, w.gcn1).map((classifier, j) => dot(classifier, x) + w.outputBias[j]);
}

const convolved = (tokens, w) => convolve(tokens, w.filters, w.filterBias).map((state) => state.map(Math.tanh));

export const caml = (tokens, w) =>
  plainAttention(convolved(tokens, w), w.queries).map((v, j) => dot(v, w.output[j]) + w.outputBias[j]);

export function zacnn(tokens, w) {
  const H = convolved(tokens, w);
  const keys = H.map((h) => plus(times(h, w.keys), w.keyBias).map(Math.tanh));
  return attend(w.labelVectors, keys, H).map((e, j) => dot(e, w.labelVectors[j]));
}
