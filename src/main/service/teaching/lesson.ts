// The next stories to ask about when one tag is taught.
import { Cell, topicsAndExamples, type Example } from '../../../shared/examples';
import { termFor } from '../../../shared/query/compose';
import type { Lesson } from '../../../shared/triage';
import { eventOf } from '../../library/insights/events';
import { search } from '../../library/search';
import { lessonData, storiesADay } from '../../library/training/lesson';
import { articlesWithWords, nearestTo } from '../../library/triage/review-pool';
import { steeringOf } from '../../library/triage/steering';
import { requireTag } from '../../library/triage/tags';
import { Lexicon } from '../../ml/text/lexicon';
import { FULL, columnOf, stepsOf } from '../../ml/sparse';
import type { QueryContext } from '../runtime/query-context';
import { cluesTo } from '../triage/review-queue';

/** Older stories that say the tag's words, or that the model in use nearly gave it, are looked at too. */
const OLDER = 300;
/** The other tags help to tell this one's stories from theirs. */
const MOST_TAGS = 40;
/** From this cosine, a story would teach little that another on the screen does not. */
const ALIKE = 0.6;
/** So many times as many stories as are shown are looked through for unlike ones. */
const LOOKED_AT = 10;
/** The newest articles, by which the stories a day are estimated. */
const LATELY = 2000;

interface Candidate extends Example {
  chance: number;
  event?: number;
}

/** The first that are neither of one event nor worded alike. */
function unlikeAmong(candidates: Candidate[], size: number): Candidate[] {
  const { vectors } = Lexicon.learn(candidates, []);
  const chosen = new Map<Candidate, Map<number, number>>();
  candidates.forEach((candidate, i) => {
    const [{ story, event }, vector] = [candidate, vectors[i]!];
    const cosine = (terms: Map<number, number>) =>
      vector.reduce((sum, entry) => sum + (terms.get(columnOf(entry)) ?? 0) * stepsOf(entry), 0) / FULL ** 2;
    const isCopy = ([other, terms]: [Candidate, Map<number, number>]) =>
      other.story === story || (event !== undefined && other.event === event) || cosine(terms) >= ALIKE;
    if (chosen.size < size && ![...chosen].some(isCopy))
      chosen.set(candidate, new Map(Array.from(vector, (entry) => [columnOf(entry), stepsOf(entry)])));
  });
  return [...chosen.keys()];
}

export async function lessonFor(
  { library, models }: QueryContext,
  { tag, size, skip }: { tag: string; size: number; skip: number[] },
): Promise<Lesson> {
  const id = requireTag(library, tag);
  const also = [...articlesWithWords(library, cluesTo(library, tag), OLDER), ...nearestTo(library, id).slice(0, OLDER)];
  const dataset = lessonData(library, { also, first: tag });
  const { topics, examples } = topicsAndExamples(dataset, [...dataset.labels.keys()].slice(0, MOST_TAGS));
  const { cut, stories: scored } = await models.likeliest({ examples, topics });

  const byKey = new Map(examples.map((example) => [example.key, example]));
  const allows = steeringOf(library, [...byKey.keys()]);
  const stories = scored.filter(({ key }) => allows(id, key));
  // Another wire's flash on an event that has been answered or skipped would only ask the same again.
  const answered = examples.filter(({ key, cells }) => cells[0] !== Cell.undecided || skip.includes(key));
  const seen = {
    stories: new Set(answered.map(({ story }) => story)),
    events: new Set(answered.flatMap(({ key }) => eventOf(library, key) ?? [])),
  };
  const likely = stories
    .map(({ key, chance }): Candidate => ({ ...byKey.get(key)!, chance, event: eventOf(library, key) ?? undefined }))
    .filter(({ story, event }) => !seen.stories.has(story) && !seen.events.has(event!));
  const chosen = unlikeAmong(likely.slice(0, LOOKED_AT * size), size);

  // Those that were looked up for the tag would make it seem commoner than it is.
  const last = examples.reduce((most, { key }) => Math.max(most, key), 0);
  const newest = examples.filter(({ key }) => key > last - LATELY);
  const suggested = new Set(stories.filter(({ chance }) => chance >= cut).map(({ key }) => key));
  const countOf = (some: typeof newest) => new Set(some.map(({ story }) => story)).size;
  const share =
    countOf(newest.filter(({ key, cells }) => suggested.has(key) || cells[0] === Cell.positive)) /
    (countOf(newest) || 1);
  return {
    stories: chosen.map(({ key, chance }) => ({ key, chance })),
    aDay:
      share *
      storiesADay(
        library,
        newest.map(({ key }) => key),
      ),
    examples: search(library, termFor('confirmed', tag), { oneAStory: true }).length,
  };
}
