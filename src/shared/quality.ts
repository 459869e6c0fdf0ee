import type { LabelMetrics, Metrics } from './models';

export const RANKS = [1, 3, 5] as const;

/** No figure for a whole model is shown from fewer. */
export const ENOUGH_ARTICLES = 20;
/** A spot check gives a verdict from this many. */
export const ENOUGH_ANSWERS = 8;

/** Figures over articles, on those that have every tag decided. Null where there are none. */
export interface ArticleMetrics {
  examplePrecision: number | null;
  exampleRecall: number | null;
  exampleF1: number | null;
  precisionAt: Record<(typeof RANKS)[number], number | null>;
  ndcgAt: Record<(typeof RANKS)[number], number | null>;
  oneError: number | null;
  coverage: number | null;
  rankingLoss: number | null;
  /** Only where there are enough articles, and each has exactly one tag. */
  accuracy: number | null;
}

/** What a model is likely to score on new articles, over all the tags. Null where there is too little to tell. */
export interface Estimate extends Record<'microF1' | 'macroF1', number | null> {
  /** A 95% interval for the macro-F1. */
  low: number | null;
  high: number | null;
  /** The tags that have at least two examples to be measured on, or a spot check. */
  measuredTags: number;
  tags: number;
}

/** One tag on all that fairly measures it: test articles, cross-validation, later reviews and spot checks. */
export interface TagEstimate extends LabelMetrics {
  verdict: Verdict;
  /** Its part in the model's estimate. */
  expected: number | null;
  /** Answers in spot checks. */
  checked: number;
  /** How many stories a spot check would ask about now, or 0 if none can be made. */
  checkable: number;
  /** The undecided events in the latest news that it is suggested on. Only the model in use has any. */
  openSuggestions: number;
}

export interface Estimates {
  estimate: Estimate;
  /** The reviewed stories that it rests on, of each kind. */
  stories: Record<'test' | 'heldOut' | 'later', number>;
  tagEstimates: TagEstimate[];
}

/** The figures of `Metrics` and `ArticleMetrics` are on the test split alone. */
export interface Evaluation extends Omit<Metrics, 'accuracy'>, ArticleMetrics, Estimates {
  model: string;
  /** Articles whose tags were changed after they were shown as a model's mistakes. */
  correctedTestArticles: number;
}

/** What most likely holds a tag back, with what its remedy needs. */
export type Fix = { tag: string } & (
  | { cause: 'fewExamples'; examples: number }
  | { cause: 'confused'; other: string; mistakes: number }
  | { cause: 'inconsistent'; keys: number[] }
  | { cause: 'drift' | 'rejected' | 'oftenWrong'; answered: number; accepted: number }
  | { cause: 'threshold'; shift: number; isLower: boolean; from: number; to: number }
);

/** Oldest first. Times are in milliseconds. */
export interface TagHistory {
  scores: Record<'at' | 'examples' | 'f1' | 'low' | 'high', number>[];
  /** Answers to its suggestions, in runs that are long enough to give a share. */
  acceptance: Record<'at' | 'answered' | 'accepted', number>[];
}

/** How the analyst has answered a tag's suggestions: in all, and the latest of them. */
export interface Acceptance {
  name: string;
  answered: number;
  accepted: number;
  lately: { answered: number; accepted: number };
}

export interface Quality {
  evaluation: Evaluation;
  /** The linear model that was trained on the same articles. */
  baseline: Metrics | null;
  acceptance: Acceptance[];
  /** Most worth doing first. Only the model in use has any. */
  fixes: Fix[];
}

const DRIFT = { leastAnswers: 8, fall: 0.2 };

/** Whether the latest suggestions were accepted far less often than the tag's precision promised. */
export const isDrifting = ({ precision, precisionInterval, verdict }: TagEstimate, answers?: Acceptance) =>
  answers !== undefined &&
  isTold(verdict) &&
  answers.lately.answered >= DRIFT.leastAnswers &&
  answers.lately.accepted / answers.lately.answered <
    Math.min((precision ?? 0) - DRIFT.fall, precisionInterval?.[0] ?? 0);

export interface CurvePoint {
  /** From the threshold that training chose, in logits. */
  shift: number;
  hits: number;
  alarms: number;
}

export interface Mistake {
  key: number;
  title: string;
  confidence: number;
}

export interface TagQuality {
  /** Null if the model lacks the tag. */
  shift: number | null;
  /** On articles that the model did not learn from, and never on test articles. Null if it has none with the tag. */
  curve: { support: number; points: CurvePoint[] } | null;
  misses: Mistake[];
  alarms: Mistake[];
  /** The tags that were suggested instead of this one, or that its false alarms really had. */
  confusions: { name: string; articles: number }[];
}

export interface Difference {
  first: number | null;
  second: number | null;
  /** 95%, for the first minus the second. */
  interval: [number, number] | null;
}

export interface Comparison extends Record<'microF1' | 'macroF1' | 'tailMacroF1', Difference> {
  articles: number;
  labels: (Difference & { name: string; support: number })[];
}

export type Verdict = 'reliable' | 'check' | 'misses' | 'weak' | 'rejected' | 'tooFew' | 'notMeasured';

export const VERDICT_WORDS: Record<'en' | 'zh', Record<Verdict, string>> = {
  en: {
    reliable: 'Reliable',
    check: 'Check its suggestions',
    misses: 'Right, but misses many',
    weak: 'Not reliable',
    rejected: 'Mostly rejected',
    tooFew: 'Too few examples to tell',
    notMeasured: 'Not measured',
  },
  zh: {
    reliable: '可靠',
    check: '建议需核对',
    misses: '准确但漏标多',
    weak: '不可靠',
    rejected: '建议多被拒绝',
    tooFew: '样本太少，无法判断',
    notMeasured: '未评估',
  },
};

/** Fewer examples than this tell little either way. */
const ENOUGH_SUPPORT = 5;

/** The analyst chooses which suggestions to answer, so those give no figure. This share accepted is still a warning. */
const REJECTED_UP_TO = 0.2;
const ACCEPTED_FROM = 0.8;

export const RECEPTIONS = ['accepted', 'mixed', 'rejected', 'untried'] as const;

/** How the analyst has taken a tag's latest suggestions. */
export function receptionOf(answers?: Acceptance): (typeof RECEPTIONS)[number] {
  const { answered = 0, accepted = 0 } = answers?.lately ?? {};
  if (answered < ENOUGH_ANSWERS) return 'untried';
  if (accepted <= REJECTED_UP_TO * answered) return 'rejected';
  return accepted >= ACCEPTED_FROM * answered ? 'accepted' : 'mixed';
}

export function verdictOf(
  { support, f1, precision, f1Interval }: LabelMetrics,
  checked = 0,
  answers?: Acceptance,
): Verdict {
  const isRejected = receptionOf(answers) === 'rejected';
  if (f1 === null || precision === null || !f1Interval) return isRejected ? 'rejected' : 'notMeasured';
  if (support < ENOUGH_SUPPORT && checked < ENOUGH_ANSWERS) return isRejected ? 'rejected' : 'tooFew';
  if (f1 >= 0.8 && f1Interval[0] >= 0.65) return 'reliable';
  if (f1 < 0.4) return 'weak';
  return precision >= 0.85 && f1 < 0.8 ? 'misses' : 'check';
}

/** Whether there was enough to measure by. A tag's figures are shown only then. */
export const isTold = (verdict: Verdict) => !['rejected', 'tooFew', 'notMeasured'].includes(verdict);

/** How often tags are on the same article. */
export interface Cooccurrence {
  articles: number;
  /** Those of them that have any tag. */
  tagged: number;
  tags: { name: string; count: number }[];
  /** Each pair once: its two places in `tags`, and its count. */
  pairs: [number, number, number][];
}

/** What one neighbour in the label graph does to a tag's score on one article. */
export interface Influence {
  name: string;
  /** The score with the edge, minus the score without it. */
  change: number;
}
