import { at, loadSome, multiplyAdd, sigmoid, storeSome, sumOfLanes } from './lanes';

function sigmoidOf(x: f32): f32 {
  return f32x4.extract_lane(sigmoid(f32x4.splat(x)), 0);
}

function addTo(pointer: usize, left: i32, more: v128): void {
  inline.always(storeSome(pointer, left, f32x4.add(inline.always(loadSome(pointer, left)), more)));
}

/**
 * One task is one label. Without `sums` it writes the logits. With them it reads the logits' gradient there,
 * overwrites `texts` and `gammas` with theirs, and adds up those of the label's row, the bias and the output weights.
 */
export function fusionTask(
  label: i32,
  articles: i32,
  labels: i32,
  width: i32,
  texts: usize, // [articles, labels, width + 1]
  gammas: usize, // [articles, labels]
  rows: usize, // [labels, width + 1]
  bias: usize,
  outputs: usize, // [labels, width]
  logits: usize, // [articles, labels]
  sums: usize, // [labels, 3 width + 1], zeroed
): void {
  const row = at(rows, label * (width + 1));
  const output = at(outputs, label * width);
  const dRow = at(sums, label * (3 * width + 1));
  const dBias = at(dRow, width + 1);
  const dOutput = at(dBias, width);
  const zero = f32x4.splat(0);
  for (let cell = label; cell < articles * labels; cell += labels) {
    const text = at(texts, cell * (width + 1));
    const gamma = load<f32>(at(gammas, cell));
    const labelGate = load<f32>(at(row, width));
    const ofText = sigmoidOf(load<f32>(at(text, width)));
    const ofLabel = sigmoidOf(gamma * labelGate);
    const theta = ofText / (ofText + ofLabel);
    const textShare = f32x4.splat(theta);
    const labelShare = f32x4.splat((1 - theta) * gamma);
    const dLogit = v128.load32_splat(at(logits, cell));

    let logit = zero;
    let alongText = zero;
    let alongRow = zero;
    for (let i = 0, left = width; left > 0; i += 4, left -= 4) {
      const x = inline.always(loadSome(at(text, i), left));
      const g = inline.always(loadSome(at(row, i), left));
      const weights = inline.always(loadSome(at(output, i), left));
      const hidden = f32x4.pmax(
        zero,
        multiplyAdd(textShare, x, multiplyAdd(labelShare, g, inline.always(loadSome(at(bias, i), left)))),
      );
      logit = multiplyAdd(hidden, weights, logit);
      if (!sums) continue;
      const d = v128.and(f32x4.mul(dLogit, weights), f32x4.gt(hidden, zero));
      alongText = multiplyAdd(d, x, alongText);
      alongRow = multiplyAdd(d, g, alongRow);
      inline.always(storeSome(at(text, i), left, f32x4.mul(textShare, d)));
      inline.always(addTo(at(dRow, i), left, f32x4.mul(labelShare, d)));
      inline.always(addTo(at(dBias, i), left, d));
      inline.always(addTo(at(dOutput, i), left, f32x4.mul(dLogit, hidden)));
    }
    if (!sums) {
      store<f32>(at(logits, cell), sumOfLanes(logit));
      continue;
    }
    const dOdds = (sumOfLanes(alongText) - gamma * sumOfLanes(alongRow)) * theta * (1 - theta);
    const dLabelGate = -dOdds * (1 - ofLabel);
    store<f32>(at(text, width), dOdds * (1 - ofText));
    store<f32>(at(gammas, cell), (1 - theta) * sumOfLanes(alongRow) + dLabelGate * labelGate);
    store<f32>(at(dRow, width), load<f32>(at(dRow, width)) + dLabelGate * gamma);
  }
}
