import { Cell } from '../../../shared/examples';
import { headlineOf } from '../../../shared/headline';
import type { CurvePoint, TagQuality } from '../../../shared/quality';
import { getTexts } from '../../library/triage/articles';
import type { QueryContext } from '../runtime/query-context';
import { fairStories, marginOf, mistakesOf, storiesFor, type FairStories, type FairStory } from './fair-stories';
import { scoresOf } from './scores';

const CURVE = { least: -8, most: 8, step: 0.125 };
const MOST_MISTAKES = 50;
const MOST_CONFUSIONS = 8;
const TITLE_CHARACTERS = 160;

/** Never from test articles, which a threshold chosen on them would make flattering. `moved` is the analyst's shift. */
export function curveOf({ rows }: FairStories, tag: number, moved: number): TagQuality['curve'] {
  const marginsOf = (cell: number) =>
    rows.filter(({ kind, cells }) => kind !== 'test' && cells[tag] === cell).map((row) => marginOf(row, tag) + moved);
  const [positives, negatives] = [marginsOf(Cell.positive), marginsOf(Cell.negative)];
  if (positives.length === 0 || negatives.length === 0) return null;
  const points: CurvePoint[] = [];
  let [hits, alarms] = [positives, negatives];
  for (let shift = CURVE.least; shift <= CURVE.most; shift += CURVE.step) {
    [hits, alarms] = [hits.filter((margin) => margin >= shift), alarms.filter((margin) => margin >= shift)];
    points.push({ shift, hits: hits.length, alarms: alarms.length });
  }
  return { support: positives.length, points };
}

/** Commonest first. */
export function confusionsOf(names: string[], { misses, alarms }: ReturnType<typeof mistakesOf>) {
  return names
    .map((name, other) => ({
      name,
      articles:
        misses.filter((story) => story.cells[other] === Cell.negative && marginOf(story, other) >= 0).length +
        alarms.filter(({ cells }) => cells[other] === Cell.positive).length,
    }))
    .filter(({ articles }) => articles > 0)
    .sort((a, b) => b.articles - a.articles);
}

export async function tagQuality(context: QueryContext, model: string | undefined, name: string): Promise<TagQuality> {
  const scores = await scoresOf(context, model);
  const fair = await fairStories(context.library, scores);
  const tag = fair.names.indexOf(name);
  const mistakes = mistakesOf(storiesFor(fair, tag), tag);

  function worstFirst(stories: FairStory[]) {
    const worst = stories
      .toSorted((a, b) => Math.abs(marginOf(b, tag)) - Math.abs(marginOf(a, tag)) || 0)
      .slice(0, MOST_MISTAKES);
    const texts = getTexts(
      context.library,
      worst.map(({ key }) => key),
    );
    return worst.flatMap((story) => {
      const text = texts.find(({ key }) => key === story.key);
      const confidence = scores.mapping.confidence(tag, marginOf(story, tag));
      return text ? { key: story.key, title: headlineOf(text).slice(0, TITLE_CHARACTERS), confidence } : [];
    });
  }
  const known = scores.mapping.tags[tag];
  return {
    shift: known?.shift ?? null,
    curve: known ? curveOf(fair, tag, known.shift) : null,
    misses: worstFirst(mistakes.misses),
    alarms: worstFirst(mistakes.alarms),
    confusions: confusionsOf(fair.names, mistakes).slice(0, MOST_CONFUSIONS),
  };
}
