import type { Message } from '../../../shared/messages';
import type { ModelSummary } from '../../../shared/models';
import { BASELINE_KIND, DEFAULT_KIND, type Manifest } from '../../engine';
import type { Library } from '../../library/db/library';
import { learnsFromSample } from '../../library/sources/sample';
import { tagsWithNoExample } from '../../library/triage/tags';
import type { TrainingRun } from './training-run';

const MOST_TAGS_NAMED = 30;

/** What the list of models says of one that a run has trained. */
export function summaryOf(
  library: Library,
  { options, outline: { labels, counts } }: TrainingRun,
  { kind, settings, history, metrics, worth, parent }: Manifest,
  facts: Pick<ModelSummary, 'id' | 'backend' | 'device' | 'peakMegabytes' | 'notes' | 'seconds'>,
) {
  const aboutData: Message[] = learnsFromSample(library) ? [{ code: 'learnedFromSample' }] : [];
  const unlearned = tagsWithNoExample(library).filter((name) => !labels.includes(name));
  if (unlearned.length > 0)
    aboutData.push({ code: 'tagsNotLearned', values: { tags: unlearned.slice(0, MOST_TAGS_NAMED).join(', ') } });
  return {
    ...facts,
    kind,
    parent: parent ?? undefined,
    createdAt: new Date().toISOString(),
    seed: options.seed,
    settings,
    // These two take their thresholds out of fold, and learn from the validation split too.
    trainArticles: counts.train + ([DEFAULT_KIND, BASELINE_KIND].includes(kind) ? counts.valid : 0),
    history,
    metrics,
    worth,
    notes: [...facts.notes, ...aboutData],
  };
}
