import { Cell } from '../../../shared/examples';
import { verdictOf, type Estimates } from '../../../shared/quality';
import type { Library } from '../../library/db/library';
import { getSetting } from '../../library/db/settings';
import { recentScores } from '../../library/quality/recent-scores';
import { spotCheckAnswers } from '../../library/quality/spot-checks';
import { estimateOver } from '../../ml/metrics/estimate';
import { labelMetrics, trialsOf } from '../../ml/metrics/measure';
import {
  BAND_FROM,
  addTallies,
  discounted,
  noStories,
  spotCheckSize,
  spotCheckTally,
  weighted,
  type Band,
} from '../../ml/metrics/samples';
import { squashed, type TagMapping } from '../models/tag-mapping';
import { marginOf, storiesFor, type FairStories } from './fair-stories';
import type { Scores } from './scores';

function bandOf(mapping: TagMapping, tag: number, margin: number): Band {
  if (margin >= 0) return mapping.confidence(tag, margin) >= BAND_FROM.sure ? 'sure' : 'unsure';
  return squashed(margin) >= BAND_FROM.near ? 'near' : 'far';
}

export const isActive = (library: Library, id: string) => getSetting(library, 'activeModel') === id;

export function estimatesOf(library: Library, { id, mapping }: Scores, fair: FairStories): Estimates {
  // Only the model in use has scored the unreviewed news.
  const recent = isActive(library, id) ? recentScores(library, BAND_FROM) : undefined;
  const answers = spotCheckAnswers(library, id);

  const tags = fair.names.map((name, tag) => {
    const known = mapping.tags[tag];
    const checks = answers.filter((answer) => answer.name === name && answer.shift === known?.shift);
    const checked = new Set(checks.map(({ key }) => key));
    const stories = storiesFor(fair, tag).filter(({ key }) => !checked.has(key));
    const banded = noStories();
    let [support, folded] = [0, 0];
    for (const story of stories) {
      const has = story.cells[tag] === Cell.positive;
      banded[bandOf(mapping, tag, marginOf(story, tag))][has ? 'with' : 'without']++;
      support += Number(has);
      folded += Number(has && story.isCrossValidated);
    }

    const { sure = 0, unsure = 0, near = 0, openSuggestions = 0, openNearMisses = 0 } = recent?.byTag.get(name) ?? {};
    const isTested = support > 0 && stories.every(({ kind }) => kind === 'test');
    const unreviewed =
      recent && !isTested ? { sure, unsure, near, far: recent.unreviewed - sure - unsure - near } : undefined;
    const reviews = weighted(banded, unreviewed);
    const fromReviews = isTested ? reviews.tally : discounted(reviews.tally);
    const tally = addTallies(fromReviews, spotCheckTally(checks));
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
        verdict: verdictOf(metrics, checks.length),
        checked: checks.length,
        checkable: known ? spotCheckSize(openSuggestions, openNearMisses) : 0,
      },
    };
  });

  const { estimate, expected } = estimateOver(tags.map(({ evidence }) => evidence));
  const stories = { test: 0, heldOut: 0, later: 0 };
  for (const { kind } of fair.rows) stories[kind]++;
  return { estimate, stories, tagEstimates: tags.map(({ figures }, i) => ({ ...figures, expected: expected[i]! })) };
}
