// How likely two flashes are to tell of one event: a logistic regression on a few clues.
import { squashed } from '../learn/squashed';
import { factsOf, type Facts } from './facts';
import { isSameFigure, type Figure } from './figures';
import type { Flash, Stretch } from './flashes';
import { nameOtherCompanies } from './other-companies';
import { fillOneSlot, opensWithOtherName } from './templates';

const MINUTE = 60_000;
/** Articles with only a day, or with no date, may be any time apart. */
const UNKNOWN_GAP_MINUTES = 60;
/** Wires follow each other in minutes, and websites in hours. Where less than an article comes a minute, time passes up to this much slower. */
const SLOWEST = 12;
/** Below this cosine, nothing else could make up for it. */
const LEAST_COSINE = 0.04;
/** Headlines with this cosine share a frame, and one that is covered this far has no name of its own. */
const [TEMPLATE_FROM, SAME_WORDS_FROM] = [0.2, 0.85];
/** The share of each headline that a correction and its original have in common. */
const CORRECTED_FROM = 0.8;

/** Texts this alike and this far apart, with other readings, are one form filled in twice, as for two earthquakes. */
const FORM = { cosine: 0.25, minutes: 30, readings: 2 };

/** Each clue's weight, fitted to model-labelled pairs from five days of three wires. Clues lie from 0 to 1, but for the gaps. */
const WEIGHTS = {
  base: -1.4,
  /** The root of the cosine of their terms. */
  likeness: 2.5,
  /** The share of each headline that the other flash has, for the one with more and the one with less. */
  mostCovered: 1.6,
  leastCovered: 4.4,
  /** Neither has the term that the other's headline opens with. */
  opensOtherwise: -2.1,
  /** The log of the time between them, and the same again for two moves of a price, and for one speaker. */
  gap: -0.9,
  moveGap: -3.6,
  speakerGap: -1.8,
  bothMove: 1.4,
  oneDigest: -3.8,
  sameSource: -2.2,
  sameSpeaker: 6.1,
  sameFiler: -1.4,
  sameResults: 3.2,
  sameShare: 3.5,
  sameDocument: 3.3,
  sharedFigure: 0.7,
  /** Both headlines have figures, and the other flash has none of them. */
  otherFigures: -2.3,
};
type Clues = typeof WEIGHTS;
const NAMES = Object.keys(WEIGHTS) as (keyof Clues)[];

/** Three digits or more, which two flashes hardly share by chance. */
const isPrecise = ({ value, step }: Figure) => value / step >= 100 && (step < 1 || value % 100 !== 0);

const NO_FIGURE_CLUES = { sharedFigure: 0, otherFigures: 0, ownFigures: 0 };

function figureClues(a: Facts, b: Facts) {
  const agreeing = (own: Facts, other: Facts) =>
    own.headlineFigures.filter((figure) => other.figures.some((theirs) => isSameFigure(figure, theirs)));
  const agreed = [...agreeing(a, b), ...agreeing(b, a)];
  const hasOwn = ({ headlineFigures }: Facts) =>
    headlineFigures.some((figure) => isPrecise(figure) && !agreed.includes(figure));
  return {
    sharedFigure: Number(agreed.some(isPrecise)),
    otherFigures: Number(a.headlineFigures.length * b.headlineFigures.length > 0 && agreed.length === 0),
    ownFigures: Number(hasOwn(a) && hasOwn(b)),
  };
}

function haveOtherReadings(a: Facts, b: Facts): boolean {
  const [own, other] = [a.figures.filter(isPrecise), b.figures.filter(isPrecise)];
  const isShared = own.some((figure) => other.some((theirs) => isSameFigure(figure, theirs)));
  return Math.min(own.length, other.length) >= FORM.readings && !isShared;
}

function minutesBetween({ article: { time } }: Flash, { article: other }: Flash): number {
  // A day falls on the hour, and the time of an import has milliseconds.
  const isUnknown = time === other.time && (time % (60 * MINUTE) === 0 || time % 1000 !== 0);
  return isUnknown ? UNKNOWN_GAP_MINUTES : Math.abs(time - other.time) / MINUTE;
}

const gapOf = (minutes: number) => Math.log(1 + minutes / 5);

const opensWith = (own: Facts, { subject }: Facts) =>
  subject !== '' && (own.subject || own.headline.slice(0, subject.length)).endsWith(subject);

/** Takes flashes by their places in a stretch. */
export class Pairs {
  private readonly facts: (Facts | undefined)[];
  /** For each term of the flash that was last spread, its place there plus one. */
  private readonly places: Uint16Array;
  private spread = -1;

  constructor(private readonly stretch: Stretch) {
    this.facts = Array.from(stretch.flashes, () => undefined);
    this.places = new Uint16Array(stretch.weights.length);
  }

  factsAt(at: number): Facts {
    return (this.facts[at] ??= factsOf(this.stretch.flashes[at]!));
  }

  chance(a: number, b: number): number {
    const clues = this.clues(a, b);
    if (!clues) return 0;
    let logit = 0;
    for (const name of NAMES) logit += WEIGHTS[name] * clues[name];
    return squashed(logit);
  }

  /** Undefined where they plainly differ. */
  private clues(a: number, b: number): Clues | undefined {
    const [first, second] = [this.stretch.flashes[a]!, this.stretch.flashes[b]!];
    const { cosine, headlineCosine, ofFirst, ofSecond, opensOtherwise } = this.overlap(a, b);
    if (!(cosine >= LEAST_COSINE && ofFirst + ofSecond > 0)) return undefined;
    const [own, other] = [this.factsAt(a), this.factsAt(b)];
    if (nameOtherCompanies(own, other)) return undefined;

    const isSameSubject = opensWith(own, other) || opensWith(other, own);
    const isSameDocument = own.document !== '' && own.document === other.document;
    const isSpeaker = isSameSubject && !own.isFiling && !other.isFiling;
    const [bothResults, bothMove] = [own.isResults && other.isResults, own.isMove && other.isMove];
    const isSameShare = bothMove && own.company !== '' && own.company === other.company;
    const covered = [ofFirst / (first.headlineWeight || 1), ofSecond / (second.headlineWeight || 1)] as const;
    // A correction comes from the same wire, in the same words, with another figure.
    const isCorrected = (a > b ? first : second).isCorrection && Math.min(...covered) >= CORRECTED_FROM;
    const { sharedFigure, otherFigures, ownFigures } = isCorrected ? NO_FIGURE_CLUES : figureClues(own, other);
    // One template, filled in with other names and figures.
    const isRefilled = (ownFigures && !sharedFigure) || (otherFigures && Math.max(...covered) < SAME_WORDS_FROM);
    const isTemplate = headlineCosine > TEMPLATE_FROM && !isSameSubject && !isSameDocument && !isSameShare;
    if (isRefilled && isTemplate && (opensOtherwise || !bothMove)) return undefined;
    if (isTemplate && !bothMove && fillOneSlot(first, second)) return undefined;
    // Two outlets may call one company by two names, but one outlet does not.
    const isSameSource = first.article.source === second.article.source;
    if (isSameSource && opensWithOtherName(own.headline, other.headline)) return undefined;

    const minutes = minutesBetween(first, second);
    if (!isCorrected && minutes > FORM.minutes && cosine > FORM.cosine && haveOtherReadings(own, other))
      return undefined;
    const gap = gapOf(minutes);
    return {
      base: 1,
      likeness: Math.sqrt(cosine),
      mostCovered: Math.max(...covered),
      leastCovered: Math.min(...covered),
      opensOtherwise: Number(opensOtherwise),
      gap: gapOf(Math.max(minutes / SLOWEST, Math.min(minutes, Math.abs(a - b)))),
      moveGap: bothMove && !isCorrected ? gap : 0,
      speakerGap: isSpeaker ? gap : 0,
      bothMove: Number(bothMove),
      oneDigest: Number(own.isDigest !== other.isDigest),
      sameSource: Number(isSameSource && !isCorrected),
      sameSpeaker: Number(isSpeaker),
      sameFiler: Number(isSameSubject && !isSpeaker && !bothResults),
      sameResults: Number(isSameSubject && !isSpeaker && bothResults),
      sameShare: Number(isSameShare),
      sameDocument: Number(isSameDocument),
      sharedFigure,
      otherFigures,
    };
  }

  /** `ofFirst` and `ofSecond` are the weights of each headline's terms that the other flash has. */
  overlap(a: number, b: number) {
    const { flashes, weights } = this.stretch;
    const [first, second, places] = [flashes[a]!, flashes[b]!, this.placesOf(a)];
    let shared = 0,
      inBoth = 0,
      ofFirst = 0,
      ofSecond = 0,
      opensOtherwise = true;
    for (let i = 0; i < second.terms.length; i++) {
      const place = places[second.terms[i]!]! - 1;
      if (place < 0) continue;
      const weight = weights[second.terms[i]!]!;
      shared += weight;
      if (place < first.inHeadline) ofFirst += weight;
      if (i < second.inHeadline) ofSecond += weight;
      if (place < first.inHeadline && i < second.inHeadline) inBoth += weight;
      if (place === 0 || i === 0) opensOtherwise = false;
    }
    const cosine = shared / (Math.sqrt(first.weight * second.weight) || 1);
    const headlineCosine = inBoth / (Math.sqrt(first.headlineWeight * second.headlineWeight) || 1);
    return { cosine, headlineCosine, ofFirst, ofSecond, opensOtherwise };
  }

  private placesOf(at: number): Uint16Array {
    const { places, spread, stretch } = this;
    if (spread === at) return places;
    for (const term of stretch.flashes[spread]?.terms ?? []) places[term] = 0;
    stretch.flashes[at]!.terms.forEach((term, i) => (places[term] = i + 1));
    this.spread = at;
    return places;
  }
}
