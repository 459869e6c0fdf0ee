// Which of a library's articles the general pass reads. The number is bounded, so that it can follow every decision.
import { Cell, type Example } from '../../../../shared/examples';
import type { NewsArticle } from './news';

/** The newest stories, reviewed and not, and each tag's newest decisions of either kind. */
const MOST = { reviewed: 1500, unreviewed: 1500, decisionsOfATag: 100, decisions: 2000 };

export interface LessonArticle extends NewsArticle, Example {}

/** Copies would make a tag look tighter than it is, so a story counts once, with all that was decided on it. */
function storiesAmong(examples: Example[]): Example[] {
  const stories = new Map<number, Example>();
  for (const example of examples.toSorted((a, b) => a.key - b.key)) {
    const first = stories.get(example.story);
    const merged = first && {
      ...first,
      isReviewed: first.isReviewed || example.isReviewed,
      cells: first.cells.map((cell, label) =>
        cell === Cell.undecided || example.cells[label] === Cell.positive ? example.cells[label]! : cell,
      ),
    };
    stories.set(example.story, merged ?? example);
  }
  return [...stories.values()];
}

export function lessonOf(examples: Example[], labels: number): LessonArticle[] {
  const stories = storiesAmong(examples);
  const usual = new Set([
    ...stories.filter(({ isReviewed }) => isReviewed).slice(-MOST.reviewed),
    ...stories.filter(({ isReviewed }) => !isReviewed).slice(-MOST.unreviewed),
  ]);
  const most = Math.min(MOST.decisionsOfATag, Math.ceil(MOST.decisions / labels));
  const taken = { [Cell.positive]: new Int32Array(labels), [Cell.negative]: new Int32Array(labels) };
  const lesson: LessonArticle[] = [];
  for (const story of stories.toReversed()) {
    const isUsual = usual.has(story);
    let [isExample, isRejected] = [false, false];
    story.cells.forEach((cell, label) => {
      if (cell === Cell.positive) isExample = taken[cell][label]!++ < most || isExample;
      else if (cell === Cell.negative && !story.isReviewed) isRejected = taken[cell][label]!++ < most || isRejected;
    });
    if (isUsual || isExample || isRejected) lesson.push({ ...story, isUsual, isCounted: isUsual || isExample });
  }
  return lesson.reverse();
}
