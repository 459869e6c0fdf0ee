import { at, multiplyAdd, sigmoid } from './lanes';

// Wide, because tags follow a word's topic more than its grammar.
const WINDOW = 10;

function xorshift(state: u32): u32 {
  state ^= state << 13;
  state ^= state >>> 17;
  return state ^ (state << 5);
}

/** [a0 + a1, a2 + a3, b0 + b1, b2 + b3] */
function addPairs(a: v128, b: v128): v128 {
  return f32x4.add(v128.shuffle<f32>(a, b, 0, 2, 4, 6), v128.shuffle<f32>(a, b, 1, 3, 5, 7));
}

/** One logistic step that draws a word toward its true context a, and away from the noise b, c and d. */
function learn(word: usize, a: usize, b: usize, c: usize, d: usize, bytes: usize, rate: f32): void {
  let dotA = f32x4.splat(0);
  let dotB = dotA;
  let dotC = dotA;
  let dotD = dotA;
  for (let j: usize = 0; j < bytes; j += 16) {
    const w = v128.load(word + j);
    dotA = multiplyAdd(w, v128.load(a + j), dotA);
    dotB = multiplyAdd(w, v128.load(b + j), dotB);
    dotC = multiplyAdd(w, v128.load(c + j), dotC);
    dotD = multiplyAdd(w, v128.load(d + j), dotD);
  }
  const scores = sigmoid(addPairs(addPairs(dotA, dotB), addPairs(dotC, dotD)));
  const steps = f32x4.mul(f32x4.sub(f32x4(1, 0, 0, 0), scores), f32x4.splat(rate));
  const stepA = v128.shuffle<f32>(steps, steps, 0, 0, 0, 0);
  const stepB = v128.shuffle<f32>(steps, steps, 1, 1, 1, 1);
  const stepC = v128.shuffle<f32>(steps, steps, 2, 2, 2, 2);
  const stepD = v128.shuffle<f32>(steps, steps, 3, 3, 3, 3);
  for (let j: usize = 0; j < bytes; j += 16) {
    const w = v128.load(word + j);
    const oldA = v128.load(a + j);
    const oldB = v128.load(b + j);
    const oldC = v128.load(c + j);
    const oldD = v128.load(d + j);
    v128.store(
      word + j,
      multiplyAdd(stepA, oldA, multiplyAdd(stepB, oldB, multiplyAdd(stepC, oldC, multiplyAdd(stepD, oldD, w)))),
    );
    v128.store(b + j, multiplyAdd(stepB, w, oldB));
    v128.store(c + j, multiplyAdd(stepC, w, oldC));
    v128.store(d + j, multiplyAdd(stepD, w, oldD));
    // Last, so that it wins when the noise happens to be the true context.
    v128.store(a + j, multiplyAdd(stepA, w, oldA));
  }
}

/** Skip-gram with negative sampling over a run of word ids, in which -1 ends an article. */
export function skipGramTask(
  _task: i32,
  ids: usize,
  length: i32,
  words: usize,
  contexts: usize,
  width: i32, // a multiple of 4
  noise: usize,
  noiseLength: u32,
  rateInMillionths: i32,
  seed: u32,
): void {
  const rate = f32(rateInMillionths) * 1e-6;
  const bytes = at(0, width);
  let random = seed | 1;
  for (let centre = 0; centre < length; centre++) {
    const id = load<i32>(at(ids, centre));
    if (id < 0) continue;
    const word = at(words, id * width);
    random = xorshift(random);
    const reach = 1 + i32(random % WINDOW);
    for (let side = -1; side <= 1; side += 2) {
      for (let distance = 1; distance <= reach; distance++) {
        const position = centre + side * distance;
        const neighbour = position < 0 || position >= length ? -1 : load<i32>(at(ids, position));
        if (neighbour < 0) break;
        const first = xorshift(random);
        const second = xorshift(first);
        random = xorshift(second);
        learn(
          word,
          at(contexts, neighbour * width),
          at(contexts, load<i32>(at(noise, first % noiseLength)) * width),
          at(contexts, load<i32>(at(noise, second % noiseLength)) * width),
          at(contexts, load<i32>(at(noise, random % noiseLength)) * width),
          bytes,
          rate,
        );
      }
    }
  }
}
