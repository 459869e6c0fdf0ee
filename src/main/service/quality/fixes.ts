// Which tags some minutes of work would help most. Each cause says how much F1 its remedy is likely to gain.
import { Cell } from '../../../shared/examples';
import {
  isDrifting,
  isTold,
  receptionOf,
  type Acceptance,
  type CurvePoint,
  type Fix,
  type TagEstimate,
} from '../../../shared/quality';
import type { Library } from '../../library/db/library';
import { rechecked } from '../../library/quality/feedback';
import { gainFromExamples } from '../../ml/metrics/estimate';
import { f1Of } from '../../ml/metrics/measure';
import type { TagMapping } from '../models/tag-mapping';
import { marginOf, mistakesOf, storiesFor, type FairStories, type FairStory } from './fair-stories';
import { confusionsOf, curveOf } from './tag-quality';

const MOST_FIXES = 4;
/** Finding a cause goes through all of a tag's stories, so only the tags with most to gain are examined. */
const MOST_EXAMINED = 50;
const LEAST_GAIN = 0.03;
const GOOD_ENOUGH = 0.9;
/** Stories that a few minutes can settle. */
const A_SITTING = 12;
const FEW_EXAMPLES = 40;
/** A pattern among a tag's mistakes needs this many of them, and this share. */
const PATTERN = { least: 3, share: 1 / 3 };
/** A label is doubted where the model is this sure of the tag, or scores the story below this share of those without it. */
const DOUBTED = { chance: 0.85, outscoredBy: 0.25 };
/** The best point of a curve is partly luck, so it needs examples and a clear lead, and only some of that will last. */
const THRESHOLD = { leastSupport: 15, leastLead: 0.08, lasting: 0.7, widest: 4 };

interface Subject {
  fair: FairStories;
  mapping: TagMapping;
  tag: number;
  estimate: TagEstimate;
  answers?: Acceptance;
  stories: FairStory[];
  mistakes: ReturnType<typeof mistakesOf>;
  settled: Set<string>;
}

type Cause = (subject: Subject) => { fix: Fix; gain: number } | undefined;

/** What a tag gains if half of these mistakes go, or 0 if they are no pattern. */
function gainFromSettling({ stories, mistakes: { misses, alarms }, tag }: Subject, count: number): number {
  const all = misses.length + alarms.length;
  if (count < PATTERN.least || count < PATTERN.share * all) return 0;
  const hits = stories.filter(({ cells }) => cells[tag] === Cell.positive).length - misses.length;
  const f1With = (wrong: number) => f1Of({ hits, misses: wrong, alarms: 0, passes: 0 });
  return f1With(all - Math.min(count, 2 * A_SITTING) / 2) - f1With(all);
}

/** A name and a description may serve a tag well, so few examples are a fault only where something shows it. */
const fewExamples: Cause = ({ estimate: { name, trainCount, expected, verdict, checkable }, answers }) => {
  const findsLittle = checkable === 0 && receptionOf(answers) !== 'accepted';
  if (trainCount >= FEW_EXAMPLES || !(isTold(verdict) || findsLittle)) return undefined;
  return {
    fix: { tag: name, cause: 'fewExamples', examples: trainCount },
    gain: gainFromExamples(expected ?? 0.3, trainCount, trainCount + A_SITTING),
  };
};

const confused: Cause = (subject) => {
  const { fair, tag, stories, mistakes, estimate } = subject;
  const shareOf = (some: FairStory[], other: number) =>
    some.filter(({ cells }) => cells[other] === Cell.positive).length / some.length;
  const own = stories.filter(({ cells }) => cells[tag] === Cell.positive);
  // A tag that goes with this one, or that is on everything, turns up among its mistakes without being their cause.
  const rival = confusionsOf(fair.names, mistakes).find(({ name, articles }) => {
    const other = fair.names.indexOf(name);
    const share = articles / (mistakes.misses.length + mistakes.alarms.length);
    return shareOf(own, other) < PATTERN.share && share >= 2 * shareOf(stories, other);
  });
  return (
    rival && {
      fix: { tag: estimate.name, cause: 'confused', other: rival.name, mistakes: rival.articles },
      gain: gainFromSettling(subject, rival.articles),
    }
  );
};

/** Never among test articles, since correcting those by a model's advice would flatter it most. */
const inconsistent: Cause = (subject) => {
  const { fair, mapping, tag, estimate, settled } = subject;
  const stories = fair.rows.filter(({ kind }) => kind !== 'test');
  const mistakes = mistakesOf(stories, tag);
  const lacking = stories.filter(({ cells }) => cells[tag] === Cell.negative);
  const ordinary =
    Float32Array.from(lacking, (story) => marginOf(story, tag))
      .sort()
      .at(-DOUBTED.outscoredBy * lacking.length) ?? -Infinity;
  const doubted = [
    ...mistakes.alarms.filter((story) => mapping.confidence(tag, marginOf(story, tag)) >= DOUBTED.chance),
    // A model that seldom finds the tag has no standing to doubt it.
    ...mistakes.misses.filter((story) => marginOf(story, tag) <= ordinary && (estimate.recall ?? 0) >= 0.6),
  ].filter(({ key }) => !settled.has(`${key} ${estimate.name}`));
  return {
    fix: { tag: estimate.name, cause: 'inconsistent', keys: doubted.slice(0, 2 * A_SITTING).map(({ key }) => key) },
    gain: gainFromSettling({ ...subject, stories, mistakes }, doubted.length),
  };
};

const drift: Cause = ({ estimate, answers }) => {
  if (!answers || !isDrifting(estimate, answers)) return undefined;
  const { accepted, answered } = answers.lately;
  return {
    fix: { tag: estimate.name, cause: 'drift', accepted, answered },
    gain: (estimate.precision! - accepted / answered) / 2,
  };
};

/** Where nothing measures a tag, the answers to its suggestions are all that is known of it. */
const rejected: Cause = ({ estimate: { name, verdict }, answers }) => {
  const reception = receptionOf(answers);
  if (!answers || isTold(verdict) || (reception !== 'rejected' && reception !== 'mixed')) return undefined;
  return {
    fix: { tag: name, cause: reception === 'rejected' ? 'rejected' : 'oftenWrong', ...answers.lately },
    gain: 1 - answers.lately.accepted / answers.lately.answered,
  };
};

const threshold: Cause = ({ fair, mapping, tag, estimate }) => {
  const { shift } = mapping.tags[tag]!;
  const curve = curveOf(fair, tag, shift);
  if (!curve || curve.support < THRESHOLD.leastSupport) return undefined;
  const f1At = (point: CurvePoint) => f1Of({ ...point, misses: curve.support - point.hits, passes: 0 });
  const nearestFirst = curve.points.toSorted((a, b) => Math.abs(a.shift - shift) - Math.abs(b.shift - shift));
  const now = nearestFirst[0]!;
  const best = nearestFirst
    .filter((point) => Math.abs(point.shift) <= THRESHOLD.widest)
    .reduce((a, b) => (f1At(b) > f1At(a) ? b : a), now);
  const [from, to] = [f1At(now), f1At(best)];
  if (to - from < THRESHOLD.leastLead) return undefined;
  return {
    fix: { tag: estimate.name, cause: 'threshold', shift: best.shift, isLower: best.shift < shift, from, to },
    gain: THRESHOLD.lasting * (to - from),
  };
};

/** Two tags that change places explain doubtful labels better than inconsistency does. */
const mislabelled: Cause = (subject) => {
  const confusion = confused(subject);
  return confusion?.gain ? confusion : inconsistent(subject);
};

const CAUSES = [threshold, drift, rejected, mislabelled, fewExamples];

/** A gain is worth more on a tag that more stories have, or are given by mistake. */
const weightOf = ({ trainCount, openSuggestions }: TagEstimate, answers?: Acceptance) =>
  Math.sqrt(1 + trainCount + openSuggestions + (answers ? answers.answered - answers.accepted : 0));

export function fixesOf(
  library: Library,
  mapping: TagMapping,
  fair: FairStories,
  estimates: TagEstimate[],
  acceptance: Acceptance[],
): Fix[] {
  const settled = rechecked(library);
  return estimates
    .slice(0, mapping.tags.length)
    .map((estimate, tag) => {
      const answers = acceptance.find(({ name }) => name === estimate.name);
      const isFine = estimate.verdict === 'reliable' && estimate.f1! >= GOOD_ENOUGH;
      const isFailing = estimate.verdict === 'rejected' || isDrifting(estimate, answers);
      const room = isFailing ? 1 : isFine ? 0 : 1 - (estimate.expected ?? 0);
      return { tag, estimate, answers, room: room * weightOf(estimate, answers) };
    })
    .filter(({ room }) => room > 0)
    .sort((a, b) => b.room - a.room)
    .slice(0, MOST_EXAMINED)
    .flatMap(({ tag, estimate, answers }) => {
      const stories = storiesFor(fair, tag);
      const subject = { fair, mapping, tag, estimate, answers, stories, mistakes: mistakesOf(stories, tag), settled };
      const [best] = CAUSES.flatMap((cause) => cause(subject) ?? []).sort((a, b) => b.gain - a.gain);
      return best && best.gain >= LEAST_GAIN ? { ...best, worth: best.gain * weightOf(estimate, answers) } : [];
    })
    .sort((a, b) => b.worth - a.worth)
    .slice(0, MOST_FIXES)
    .map(({ fix }) => fix);
}
