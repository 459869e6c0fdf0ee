import { verdictOf, type Estimates } from '../../../shared/quality';
import type { Library } from '../../library/db/library';
import { getSetting } from '../../library/db/settings';
import { acceptanceOf } from '../../library/quality/feedback';
import { recentScores } from '../../library/quality/recent-scores';
import { spotCheckAnswers } from '../../library/quality/spot-checks';
import { estimateOver } from '../../ml/metrics/estimate';
import { labelMetrics, trialsOf } from '../../ml/metrics/measure';
import { BAND_FROM, addTallies, discounted, spotCheckSize, spotCheckTally, weighted } from '../../ml/metrics/samples';
import { bandCounter } from './bands';
import type { FairStories } from './fair-stories';
import type { Scores } from './scores';

export const isActive = (library: Library, id: string) => getSetting(library, 'activeModel') === id;

export function estimatesOf(library: Library, { id, mapping }: Scores, fair: FairStories): Estimates {
  // Only the model in use has scored the unreviewed news.
  const recent = isActive(library, id) ? recentScores(library, BAND_FROM) : undefined;
  const answers = spotCheckAnswers(library, id, isActive(library, id));
  const acceptance = new Map(acceptanceOf(library, id).map((own) => [own.name, own]));

  const countsOf = bandCounter(fair, mapping);
  const tags = fair.names.map((name, tag) => {
    const known = mapping.tags[tag];
    const checks = answers.filter((answer) => answer.name === name && answer.shift === known?.shift);
    const { banded, support, folded, isTested } = countsOf(tag, new Set(checks.map(({ key }) => key)));

    const { sure = 0, unsure = 0, near = 0, openSuggestions = 0, openNearMisses = 0 } = recent?.byTag.get(name) ?? {};
    const unreviewed =
      recent && !isTested ? { sure, unsure, near, far: recent.unreviewed - sure - unsure - near } : undefined;
    const reviews = weighted(banded, unreviewed);
    const fromReviews = isTested ? reviews.tally : discounted(reviews.tally);
    const tally = addTallies(fromReviews, discounted(spotCheckTally(checks)));
    const trainCount = known?.trainCount ?? 0;
    const metrics = {
      ...labelMetrics({ name, trainCount }, tally),
      support: support + checks.filter(({ confirmed }) => confirmed).length,
    };
    return {
      evidence: {
        examples: trainCount,
        tally,
        crossValidated: (folded / (support || 1)) * (trialsOf(fromReviews) / (trialsOf(tally) || 1)),
        volume: reviews.volume || (2 * (sure + unsure)) / (recent?.unreviewed || 1),
        isMeasured: metrics.f1 !== null && (support >= 2 || checks.length > 0),
        isUnknown: !known,
      },
      figures: {
        ...metrics,
        verdict: verdictOf(metrics, checks.length, acceptance.get(name)),
        checked: checks.length,
        checkable: known ? spotCheckSize(openSuggestions, openNearMisses) : 0,
        openSuggestions,
      },
    };
  });

  const { estimate, expected } = estimateOver(
    tags.map(({ evidence }) => evidence),
    fair.pickedShare,
  );
  const stories = { test: 0, heldOut: 0, later: 0 };
  for (const { kind } of fair.rows) stories[kind]++;
  return { estimate, stories, tagEstimates: tags.map(({ figures }, i) => ({ ...figures, expected: expected[i]! })) };
}
