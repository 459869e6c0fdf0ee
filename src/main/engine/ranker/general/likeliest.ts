// For teaching one tag: how likely each undecided story is to have it, as the decisions stand now.
import { Cell, type Example } from '../../../../shared/examples';
import { squashed } from '../../../ml/learn/squashed';
import { languageOf } from '../../../ml/text/language';
import type { Topic } from './naming';
import { learnGeneralPass } from './pass';
import { shippedRanker } from './shipped-ranker';

export interface LikeliestRequest {
  /** With a cell for each topic. The first topic is the one that is being taught. */
  examples: Example[];
  topics: Topic[];
}

export interface Likeliest {
  /** The tag is suggested from this chance. */
  cut: number;
  stories: { key: number; chance: number }[];
}

export function likeliest({ examples, topics }: LikeliestRequest): Likeliest {
  const passes = learnGeneralPass(examples, topics, shippedRanker());
  const open = examples.filter(({ cells }) => cells[0] === Cell.undecided);
  const stories = passes.flatMap((pass) => {
    const own = open.filter((example) => languageOf(example) === pass.language);
    return pass.leftOut(own).map((logits, i) => ({ key: own[i]!.key, chance: squashed(logits[0]!) }));
  });
  const main = passes.reduce((a, b) => (b.stories > a.stories ? b : a));
  return { cut: squashed(main.cuts[0]!), stories: stories.sort((a, b) => b.chance - a.chance) };
}
