import { tellsProfit, tellsResults } from './facts';
import { isSameFigure } from './figures';
import type { Flash } from './flashes';
import type { Pairs } from './pairs';
import { isSameMeasure, readingOf } from './readings';

/** Of a large event, only so many flashes are candidates and judges. */
const MOST_COMPARED = 12;
/** In letters. A Chinese character counts as two. */
const LONG_HEADLINE = 90;
const FIRST_FLASH = 1.25;
const TEASER = /[!?！？]|^【|(?:\.\.\.|…)$/;

function formOf({ article, headline }: Flash): number {
  const letters = headline.length + (headline.match(/\p{Script=Han}/gu)?.length ?? 0);
  return (article.title ? 1 : 0.8) * (TEASER.test(headline) ? 0.5 : 1) * Math.min(1, LONG_HEADLINE / letters) ** 2;
}

const sampled = (group: number[]) => group.filter((_, i) => i % Math.ceil(group.length / MOST_COMPARED) === 0);

/** The candidate whose headline says the most of what the group says, plainly and briefly. The earliest wins a tie. */
function mostTelling(candidates: number[], group: number[], flashes: Flash[], pairs: Pairs): number {
  const [compared, judges] = [sampled(candidates), sampled(group)];
  const scores = compared.map((own) => {
    const others = judges.filter((other) => other !== own);
    const shared = others.reduce((sum, other) => sum + pairs.overlap(own, other).ofFirst, 0);
    // The first flash mostly says what has happened, and the later ones add details.
    const lead = own === group[0] ? FIRST_FLASH : 1;
    // A little for what only it says settles a choice between copies.
    return (shared / others.length + 0.1 * flashes[own]!.headlineWeight) * lead * formOf(flashes[own]!) || 0;
  });
  return compared[scores.indexOf(Math.max(...scores))]!;
}

/** The flashes with the newest figure for what the lead measures, unless the lead has it. A slow wire's repeat is not new. */
function newerReadings(lead: number, group: number[], flashes: Flash[]): number[] {
  const own = readingOf(flashes[lead]!.headline);
  if (!own) return [];
  const readings = group.flatMap((at) => {
    const reading = readingOf(flashes[at]!.headline);
    return reading && isSameMeasure(own, reading) ? { at, ...reading } : [];
  });
  const like = ({ figure }: typeof own) => readings.filter((other) => isSameFigure(figure, other.figure));
  const newest = readings.findLast((reading) => like(reading)[0] === reading)!;
  return isSameFigure(own.figure, newest.figure) ? [] : like(newest).map(({ at }) => at);
}

/** The flashes with the profit of the lead's company, unless the lead has it. A company's own release leaves a loss out. */
function profitLines(lead: number, group: number[], pairs: Pairs): number[] {
  const { headline, isMove } = pairs.factsAt(lead);
  if (tellsProfit(headline) || isMove) return [];
  return group.filter((at) => {
    const other = pairs.factsAt(at);
    const isOfCompany = other.isResults && other.company !== '' && headline.includes(other.company);
    return tellsProfit(other.headline) && (tellsResults(headline) || isOfCompany);
  });
}

/** A correction leads its event. So does the profit among results, and the newest figure of a price that is moving. */
export function bestHeadline(group: number[], flashes: Flash[], pairs: Pairs): number {
  const inOrder = group.toSorted((a, b) => a - b);
  const correction = inOrder.findLast((at) => flashes[at]!.isCorrection);
  const lead = correction ?? mostTelling(inOrder, inOrder, flashes, pairs);
  const standing = inOrder.filter((at) => at >= (correction ?? 0));
  const profits = correction === undefined ? profitLines(lead, inOrder, pairs) : [];
  const better = profits.length > 0 ? profits : newerReadings(lead, standing, flashes);
  return better.length > 0 ? mostTelling(better, inOrder, flashes, pairs) : lead;
}
