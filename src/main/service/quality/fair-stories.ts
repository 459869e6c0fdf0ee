import { Cell } from '../../../shared/examples';
import type { Estimates } from '../../../shared/quality';
import type { Library } from '../../library/db/library';
import { reviewedArticles, reviewedCells, storiesOf, tagsWithExamples } from '../../library/quality/reviewed';
import { getTexts } from '../../library/triage/articles';
import { steeredTags, steeringOf } from '../../library/triage/steering';
import { findTag } from '../../library/triage/tags';
import { recogniserFor } from './learned';
import type { Scores } from './scores';

/** Each has to be scored, and the newest say most. */
const MOST_LATER = 2000;

export interface FairStory {
  key: number;
  /** `heldOut` was scored during training, and `later` is one that the model has never met. */
  kind: keyof Estimates['stories'];
  /** Whether the score is from a fold's model, and the model itself went on to learn from the story. */
  isCrossValidated: boolean;
  cells: Uint8Array;
  /** Only for the model's tags. */
  margins: Float32Array;
}

export interface FairStories {
  /** The model's tags, and then any others that have examples. The cells follow these. */
  names: string[];
  rows: FairStory[];
  /** The share of them that the review queue chose. */
  pickedShare: number;
}

/** A tag is never suggested where its steering queries forbid it, whatever its score. */
function steered(library: Library, names: string[], rows: FairStory[]): FairStory[] {
  const ids = names.map((name) => findTag(library, name) ?? 0);
  const allows = steeringOf(
    library,
    rows.map(({ key }) => key),
  );
  const steeredIds = new Set(steeredTags(library).map(({ id }) => id));
  ids.forEach((id, tag) => {
    if (steeredIds.has(id)) for (const { key, margins } of rows) if (!allows(id, key)) margins[tag] = -Infinity;
  });
  return rows;
}

/** One article of each reviewed story, scored by weights that never learned from it or from a copy of it. */
export async function fairStories(library: Library, scores: Scores): Promise<FairStories> {
  const { mapping, onTest, heldOutMargins: heldOut } = scores;
  const names = [...new Set([...mapping.names, ...tagsWithExamples(library)])];
  const splits = scores.heldOut();
  const recognises = await recogniserFor(library, scores, names);
  // A network holds out only its validation articles, and never learns from them.
  const isCrossValidated = splits?.train.some((key) => heldOut.has(key)) ?? false;
  const learned = new Set(storiesOf(library, scores.learned));

  const reviewed = reviewedArticles(library);
  const unmet = reviewed.filter(({ story }) => !learned.has(story));
  // Of a model that kept no record of its articles, only the test split is known to be new.
  const later = splits || recognises ? unmet.filter(({ isTest }) => !isTest) : [];
  const fromFolds = reviewed.filter(({ key }) => heldOut.has(key));
  const candidates = [...unmet.filter(({ isTest }) => isTest), ...later.slice(0, MOST_LATER)];
  const keysOf = (articles: { key: number }[]) => articles.map(({ key }) => key);
  const cells = reviewedCells(library, keysOf([...fromFolds, ...candidates]), names);
  const read = recognises ? [...fromFolds, ...candidates] : candidates;
  const texts = new Map(getTexts(library, keysOf(read)).map((text) => [text.key, text]));

  // A story is taken once, and not at all if the model learned from any copy.
  const taken = new Set<string>();
  for (const { key, story } of read)
    if (!texts.has(key) || recognises?.({ ...texts.get(key)!, cells: cells.get(key)! })) taken.add(story);
  const once = <Row extends { key: number; story: string }>(articles: Row[]) =>
    articles.filter(({ key, story }) => cells.has(key) && !taken.has(story) && taken.add(story));

  const held = once(fromFolds).map(({ key }): FairStory => {
    const margins = heldOut.get(key)!();
    const known = cells.get(key)!;
    for (let tag = 0; tag < margins.length; tag++) if (Number.isNaN(margins[tag])) known[tag] = Cell.undecided;
    return { key, kind: 'heldOut', isCrossValidated, cells: known, margins };
  });
  const unseen = once(candidates);
  const margins = await onTest(unseen.map(({ key }) => texts.get(key)!));
  const scored = unseen.map(({ key, isTest }, i): FairStory => ({
    key,
    kind: isTest ? 'test' : 'later',
    isCrossValidated: false,
    cells: cells.get(key)!,
    margins: margins[i]!,
  }));
  const rows = steered(library, mapping.names, [...scored, ...held]);
  const picked = new Set(keysOf(reviewed.filter(({ isPicked }) => isPicked)));
  return { names, rows, pickedShare: rows.filter(({ key }) => picked.has(key)).length / (rows.length || 1) };
}

/** From this many, a tag is measured on the test split alone, which played no part in setting its threshold. */
const ENOUGH_TEST_EXAMPLES = 30;

export const isTestEnough = (examples: number, decided: number) =>
  examples >= ENOUGH_TEST_EXAMPLES && examples < decided;

/** The stories that a tag is measured on. */
export function storiesFor({ rows }: FairStories, tag: number): FairStory[] {
  const decided = rows.filter(({ cells }) => cells[tag] !== Cell.undecided);
  const test = decided.filter(({ kind }) => kind === 'test');
  const examples = test.reduce((count, { cells }) => count + Number(cells[tag] === Cell.positive), 0);
  return isTestEnough(examples, test.length) ? test : decided;
}

export const marginOf = ({ margins }: FairStory, tag: number) => margins[tag] ?? -Infinity;

export function mistakesOf(stories: FairStory[], tag: number) {
  return {
    misses: stories.filter((story) => story.cells[tag] === Cell.positive && marginOf(story, tag) < 0),
    alarms: stories.filter((story) => story.cells[tag] === Cell.negative && marginOf(story, tag) >= 0),
  };
}
