import type { TokenizedExample } from '../../../ml/examples';
import type { FitJob } from '../../kinds/kind';
import type { EpochData } from './epochs';
import { sparingUnseen } from '../../kinds/fine-tuning';
import { repeatRare } from '../../../ml/learn/repeat-rare';
import type { LearningSettings } from './settings';
import type { Encoded } from './trainable';

/** A job's articles as a network reads them. */
export function epochData<Article extends Encoded>(
  { train, valid, parent, labels, settings }: FitJob<LearningSettings>,
  whole: TokenizedExample[],
  encode: (example: TokenizedExample) => Article,
): EpochData<Article> {
  const encoded = (examples: TokenizedExample[]) =>
    examples.map((example) => ({ ...encode(example), cells: example.cells }));
  const toLearn = (examples: TokenizedExample[]) =>
    repeatRare(encoded(parent ? sparingUnseen(examples, parent) : examples), labels.length, settings.repeatBelow);
  return {
    train: toLearn(train),
    valid: encoded(valid),
    whole: train.length < whole.length ? toLearn(whole) : undefined,
  };
}
