// Search by meaning. The index finds the articles that have words near the topic's, and their vectors then rank them.
import type { Text } from '../../../shared/examples';
import type { Reading } from '../../../shared/query/reading';
import { nearWords, similarity, type Clue } from '../../ml/text/near-words';
import { spellingsOf } from '../../ml/text/query-spellings';
import { wordVectors } from '../../ml/text/word-vectors';
import type { Library } from '../db/library';
import { watchlistOf } from '../insights/companies';
import { newestArticle } from '../triage/articles';
import { anyPhrase, lastMatches } from './full-text';
import { nameSpellings } from './interpret';

export type Topic = { type: 'related'; value: string } | { type: 'like'; key: number };
export const isTopic = (term: Reading): term is Topic => term.type === 'related' || term.type === 'like';

const MOST_FOUND = 200;
const MOST_RANKED = 400;
const MATCHES_A_WORD = 10_000;
const TESTED_TOGETHER = { first: 500, later: 4000 };
const MOST_TESTED = 40_000;
const CHARACTERS_READ = 600;
const MOST_NAMES = 4;
/** As much as a rare word says. */
const NAME_WEIGHT = 9;
/** Of the best score. What is further off is seldom on the subject. */
const LEAST_SHARE = 0.55;

const openingsOf = (library: Library, keys: number[]) =>
  library.rows<Text & { key: number; story: string }>(
    `SELECT a.id AS key, story, title, substr(body, 1, ${CHARACTERS_READ}) AS body FROM json_each(?) k CROSS JOIN articles a ON a.id = k.value`,
    JSON.stringify(keys),
  );

/** A word with no vector is most often a name. It stands for itself, and for the other names of its company. */
function namesIn(library: Library, topic: string): Clue[] {
  const unknown = (topic.match(/[a-z][a-z\d]{2,}/gi) ?? []).filter((word) => wordVectors().wordsIn(word).length === 0);
  return unknown.slice(0, MOST_NAMES).map((name) => {
    const others = watchlistOf(library).withName(name).flatMap(nameSpellings);
    return {
      weight: NAME_WEIGHT,
      words: [name, ...others.map(({ text }) => text)].map((word) => ({ word, nearness: 1 })),
    };
  });
}

/** For each word of the topic, the words that may stand for it. */
export function cluesFor(library: Library, topic: Topic): { text?: Text & { story?: string }; clues: Clue[] } {
  const text = topic.type === 'like' ? openingsOf(library, [topic.key])[0] : { title: topic.value, body: '' };
  const names = topic.type === 'related' ? namesIn(library, topic.value) : [];
  return { text, clues: text ? [...nearWords(text, topic.type === 'related'), ...names] : [] };
}

/** Best first, and then the last to arrive. A cover is how much of the topic an article's words have, from 0 to 1. */
function candidates(library: Library, clues: Clue[]): [key: number, cover: number][] {
  const total = clues.reduce((sum, { weight }) => sum + weight, 0);
  const size = newestArticle(library) + 1;
  const [covers, lastClue, found] = [new Float64Array(size), new Uint8Array(size), [] as number[]];
  clues.forEach(({ weight, words }, clue) => {
    for (const { word, nearness } of words) {
      const match = anyPhrase(spellingsOf(word));
      const limit = (MATCHES_A_WORD / Math.sqrt(clues.length)) | 0;
      for (const key of match ? lastMatches(library, match, limit, [0, size - 1]) : []) {
        if (lastClue[key] === 0) found.push(key);
        // Only the nearest of a clue's words counts.
        if (lastClue[key] !== clue + 1) covers[key]! += (weight * nearness) / total;
        lastClue[key] = clue + 1;
      }
    }
  });
  const byCover = new Map<number, number[]>();
  for (const key of Uint32Array.from(found).sort().reverse())
    (byCover.get(covers[key]!) ?? byCover.set(covers[key]!, []).get(covers[key]!)!).push(key);
  const keys = [...byCover]
    .sort((a, b) => b[0] - a[0])
    .flatMap(([, own]) => own)
    .slice(0, MOST_TESTED);
  return keys.map((key) => [key, covers[key]!]);
}

interface Search {
  name: string;
  story?: string;
  vector: Float32Array;
  covers: [number, number][];
  scores: Map<number, number>;
}
/** A list, its count and its next page all ask for the same topic. */
const lastSearch = new WeakMap<Library, Search>();

function searchFor(library: Library, topic: Topic): Search {
  const name = JSON.stringify([
    topic,
    library.value('SELECT max(id) || (SELECT group_concat(stamp) FROM stamps) FROM articles'),
  ]);
  if (lastSearch.get(library)?.name !== name) {
    const { text = { title: '', body: '' }, clues } = cluesFor(library, topic);
    const vector = wordVectors().vectorOf(text);
    lastSearch.set(library, { name, story: text.story, vector, covers: candidates(library, clues), scores: new Map() });
  }
  return lastSearch.get(library)!;
}

/** Nearest first. `allowed` tells which of some articles may be given. A story is not like itself. */
export function relatedArticles(library: Library, topic: Topic, allowed: (keys: number[]) => number[]): number[] {
  const { story, vector, covers, scores } = searchFor(library, topic);
  const chosen = new Map<number, number>();
  for (let at = 0; at < covers.length && chosen.size < MOST_RANKED;) {
    const some = covers.slice(at, (at += Math.min(TESTED_TOGETHER.later, at || TESTED_TOGETHER.first)));
    const passed = new Set(allowed(some.map(([key]) => key)));
    for (const [key, cover] of some) if (passed.has(key) && chosen.size < MOST_RANKED) chosen.set(key, cover);
  }
  const hasVector = vector.some(Boolean);
  for (const text of openingsOf(
    library,
    [...chosen.keys()].filter((key) => !scores.has(key)),
  )) {
    const nearness = hasVector ? similarity(vector, wordVectors().vectorOf(text)) : 1;
    const score = chosen.get(text.key)! * Math.max(0, nearness);
    scores.set(text.key, text.story === story ? 0 : Math.sqrt(score));
  }
  const scoreOf = (key: number) => scores.get(key) ?? 0;
  const ranked = [...chosen.keys()].sort((a, b) => scoreOf(b) - scoreOf(a));
  return ranked.filter((key) => scoreOf(key) > LEAST_SHARE * scoreOf(ranked[0]!)).slice(0, MOST_FOUND);
}
