import { Problem } from '../../../shared/problem';
import { shuffled } from '../../../shared/random';
import { undecidedStories } from '../../library/quality/recent-scores';
import { countExamples, type Draw } from '../../library/quality/spot-checks';
import { requireTag } from '../../library/triage/tags';
import { drawSpotCheck, spotCheckSize } from '../../ml/metrics/samples';
import type { QueryContext } from '../runtime/query-context';
import { scoresOf } from './scores';

const MOST_TO_TELL_APART = 12;

/** For the model in use. */
export async function spotCheckDraw(context: QueryContext, name: string): Promise<Draw> {
  const tag = requireTag(context.library, name);
  const { id, mapping } = await scoresOf(context);
  const stories = undecidedStories(context.library, tag);
  const [suggested, near] = [stories.filter((story) => story.suggested), stories.filter((story) => !story.suggested)];
  if (spotCheckSize(suggested.length, near.length) === 0) throw new Problem('tooFewToCheck', { tag: name });
  return {
    model: id,
    tag,
    shift: mapping.tags[mapping.names.indexOf(name)]?.shift ?? 0,
    examples: countExamples(context.library, tag),
    ...drawSpotCheck(suggested, near, (all) => shuffled(all, Math.random)),
  };
}

/** The undecided stories that stand highest for both of two tags. */
export function storiesBetween({ library }: QueryContext, name: string, other: string): number[] {
  const [own, others] = [name, other].map((tag) => undecidedStories(library, requireTag(library, tag)));
  const placeInOther = new Map(others!.map(({ event }, place) => [event, place / others!.length]));
  return own!
    .map(({ key, event }, place) => ({ key, rank: place / own!.length + (placeInOther.get(event) ?? 2) }))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_TO_TELL_APART)
    .map(({ key }) => key);
}
