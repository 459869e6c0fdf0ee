import { workload, writeTrainingData } from '../../library/training/dataset';
import { decisionsSince, lessonData, lessonState } from '../../library/training/lesson';
import type { QueryContext } from '../runtime/query-context';
import { compareOnValidation } from './compare-on-validation';

/** These run on a query thread. */
export const trainingQueries = (context: QueryContext) => ({
  writeTrainingData: writeTrainingData.bind(null, context.library),
  lessonData: lessonData.bind(null, context.library),
  lessonState: lessonState.bind(null, context.library),
  decisionsSince: decisionsSince.bind(null, context.library),
  workload: workload.bind(null, context.library),
  compareOnValidation: compareOnValidation.bind(null, context),
});
