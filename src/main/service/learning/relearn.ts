import { LEARNING_MODEL } from '../../../shared/models';
import { getSetting } from '../../library/db/settings';
import { namesOfLabels, saveLearningModel } from '../../library/models/learning-model';
import { modelFiles, stopUsingModel, trainingFiles } from '../../library/models/models';
import { learnsFromSample } from '../../library/sources/sample';
import type { LessonState } from '../../library/training/lesson';
import type { Context } from '../runtime/context';
import { baseModel, lastLearned, learningStatus, noteLearned } from './status';

/** Scores are set against the library's own news, so they are learned again when that has grown by this much. */
const NEW_ARTICLES = { share: 0.2, most: 500 };

function isDue({ library }: Context, state: LessonState): boolean {
  const [last, active] = [lastLearned(library), getSetting(library, 'activeModel')];
  // A model that an earlier version trained stays until the next decision.
  if (!last && baseModel(library)) return (noteLearned(library, state), false);
  if (!last || last.tags !== state.tags || last.decisions !== state.decisions) return true;
  const grown = Math.abs(state.news - last.news);
  return active === LEARNING_MODEL && grown > 0 && grown >= Math.min(NEW_ARTICLES.most, NEW_ARTICLES.share * last.news);
}

/** Learns whatever is new, and puts the result to use. Returns whether there was anything. */
export async function relearn(context: Context): Promise<boolean> {
  const { library, engine, queries } = context;
  if (learningStatus(library) !== 'on') return false;
  const state = await queries.ask.lessonState();
  // Learning may have been switched off while the decisions were read.
  if (learningStatus(library) !== 'on' || !isDue(context, state)) return false;
  const began = performance.now();
  const [active, base, last] = [getSetting(library, 'activeModel'), baseModel(library), lastLearned(library)];
  const dataset = await queries.ask.lessonData();
  if (dataset.labels.length === 0) {
    if (active === LEARNING_MODEL) stopUsingModel(library);
    noteLearned(library, state);
    return false;
  }

  const { model: file, heldOut } = modelFiles(library, base?.id ?? '');
  const { kind, seed, settings, history, metrics, worth } = await engine.models.relearn({
    dataset,
    files: trainingFiles(library, LEARNING_MODEL),
    base: base && {
      id: base.id,
      file,
      heldOut,
      tagOfLabel: namesOfLabels(library, base.id),
      decisionsSince: await queries.ask.decisionsSince(
        dataset.labels,
        Date.parse(base.createdAt) - 1000 * base.seconds,
      ),
    },
  });
  // The analyst may have chosen a model meanwhile.
  if (getSetting(library, 'activeModel') !== active || learningStatus(library) !== 'on') return true;
  const summary = {
    id: LEARNING_MODEL,
    origin: 'learning' as const,
    parent: base?.id,
    createdAt: new Date().toISOString(),
    seconds: Math.round(performance.now() - began) / 1000,
    backend: 'cpu' as const,
    device: '',
    peakMegabytes: 0,
    trainArticles: Math.max(dataset.train.length, base?.trainArticles ?? 0),
    notes: learnsFromSample(library) ? [{ code: 'learnedFromSample' as const }] : [],
  };
  library.write(() => {
    const reach = last?.tags === state.tags ? 'recent' : 'all';
    saveLearningModel(library, { ...summary, kind, seed, settings, history, metrics, worth }, dataset.labels, reach);
    noteLearned(library, state);
  });
  context.pipeline.wake();
  context.changed('learning');
  return true;
}
