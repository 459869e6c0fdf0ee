import { at, multiplyAdd, sigmoid } from './lanes';

// Wide, because tags follow a word's topic more than its grammar.
const WINDOW = 10;
/** The length of a group's row of ends. It fills a cache line, so that threads share none. */
const ROW = 16;

function xorshift(state: u32): u32 {
  state ^= state << 13;
  state ^= state >>> 17;
  return state ^ (state << 5);
}

function drawn(table: usize, length: u32, random: u32): i32 {
  return load<i32>(at(table, i32((u64(random) * length) >> 32)));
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

/**
 * Goes through the pairs whose centre word is in a group, and moves on the cursor of each context's group.
 * With `pairs` 0 that only counts them.
 */
function deal(group: i32, ids: usize, length: i32, groupOf: usize, cursors: usize, pairs: usize, seed: u32): void {
  let random = (seed + u32(group) * 0x9e3779b9) | 1;
  for (let centre = 0; centre < length; centre++) {
    const id = load<i32>(at(ids, centre));
    if (id < 0 || load<i32>(at(groupOf, id)) !== group) continue;
    random = xorshift(random);
    const reach = 1 + i32(random % WINDOW);
    for (let side = -1; side <= 1; side += 2) {
      for (let distance = 1; distance <= reach; distance++) {
        const neighbour = load<i32>(at(ids, centre + side * distance));
        if (neighbour < 0) break;
        const cursor = at(cursors, load<i32>(at(groupOf, neighbour)));
        const place = load<i32>(cursor);
        store<i32>(cursor, place + 1);
        if (pairs === 0) continue;
        store<i32>(at(pairs, 2 * place), id);
        store<i32>(at(pairs, 2 * place + 1), neighbour);
      }
    }
  }
}

/**
 * Lists the pairs of one group's words, sorted by their contexts' groups, from `starts[group]` on. The group's row of
 * `ends` then says where each of those lists ends. In `ids`, -1 stands before and after each article.
 */
export function skipPairsTask(
  group: i32,
  groups: i32,
  starts: usize,
  ends: usize,
  pairs: usize,
  ids: usize,
  length: i32,
  groupOf: usize,
  seed: u32,
): void {
  const cursors = at(ends, group * ROW);
  for (let other = 0; other < groups; other++) store<i32>(at(cursors, other), 0);
  deal(group, ids, length, groupOf, cursors, 0, seed);
  for (let other = 0, start = load<i32>(at(starts, group)); other < groups; other++) {
    const count = load<i32>(at(cursors, other));
    store<i32>(at(cursors, other), start);
    start += count;
  }
  deal(group, ids, length, groupOf, cursors, pairs, seed);
}

/** Learns the pairs of one group's words with the contexts of the group that is `shift` further on, which also gives the noise. */
export function skipGramTask(
  group: i32,
  groups: i32,
  starts: usize,
  ends: usize,
  pairs: usize,
  shift: i32,
  words: usize,
  contexts: usize,
  width: i32, // a multiple of 4
  noise: usize,
  noiseLength: u32, // of each group's table
  rateInMillionths: i32,
  seed: u32,
): void {
  const other = (group + shift) % groups;
  const end = at(ends, group * ROW + other);
  const table = at(noise, other * noiseLength);
  const rate = f32(rateInMillionths) * 1e-6;
  let random = (seed + u32(group) * 0x9e3779b9) | 1;
  for (let pair = load<i32>(other === 0 ? at(starts, group) : end - 4); pair < load<i32>(end); pair++) {
    const first = xorshift(random);
    const second = xorshift(first);
    random = xorshift(second);
    learn(
      at(words, load<i32>(at(pairs, 2 * pair)) * width),
      at(contexts, load<i32>(at(pairs, 2 * pair + 1)) * width),
      at(contexts, drawn(table, noiseLength, first) * width),
      at(contexts, drawn(table, noiseLength, second) * width),
      at(contexts, drawn(table, noiseLength, random) * width),
      at(0, width),
      rate,
    );
  }
}
