// The own pass is all that `auto` learns from the library's reviews alone. Its say in a tag grows with them.
import { Cell, countCells, withLabels, type Dataset, type Example } from '../../../shared/examples';
import type { Label } from '../../ml/metrics/measure';
import type { Base } from '../base';
import type { Parameters } from '../kinds/kind';
import { SHARED } from '../kinds/shared-form';
import type { Model } from '../model-file';
import { unprefixed } from '../nn/training/arrays';
import { isJoined, joiningIn, withoutGeneralPass } from './joined-form';

/** It has a first small say from this many articles that were reviewed for a tag, and all of it from that many. */
const REVIEWS = { least: 100, enough: 4000 };
const FIRST_SHARE = 0.1;
/** However many reviews there are, the meaning of its name still helps a tag that has so few examples. */
export const SCARCE = { below: 10, share: 0.8 };

export interface OwnPass extends Parameters {
  labels: Omit<Label, 'name'>[];
  /** Of its shared form, where it has one. */
  sharedLabels?: Omit<Label, 'name'>[];
}

export function sharesByReviews({ labels, train, valid }: Dataset): number[] {
  const reviewed = train.concat(valid).filter(({ isReviewed }) => isReviewed);
  const [examples, undecided] = [
    countCells(reviewed, labels.length),
    countCells(reviewed, labels.length, Cell.undecided),
  ];
  return labels.map((_, label) => {
    const reviews = reviewed.length - undecided[label]!;
    if (examples[label] === 0 || reviews < REVIEWS.least) return 0;
    const way = Math.log(reviews / REVIEWS.least) / Math.log(REVIEWS.enough / REVIEWS.least);
    return Math.min(examples[label]! < SCARCE.below ? SCARCE.share : 1, FIRST_SHARE + (1 - FIRST_SHARE) * way);
  });
}

/** A model's own pass, with each label's place in it and its share. */
function ownPassOf(model: Model): { pass: OwnPass; places: number[]; shares: number[] } {
  const { labels, shared } = model.manifest;
  if (!isJoined(model)) {
    const pass = { vocabulary: model.vocabulary, arrays: model.arrays, labels, sharedLabels: shared?.labels };
    return { pass, places: [...labels.keys()], shares: labels.map(() => 1) };
  }
  const { places, shares, labels: own } = joiningIn(model.arrays);
  const sharedLabels = shared && joiningIn(unprefixed(SHARED, model.arrays)).labels;
  return { pass: { ...withoutGeneralPass(model), labels: own, sharedLabels }, places, shares };
}

/** An own pass, with each of the dataset's labels' place in it and its share. */
export interface Placed {
  pass?: OwnPass;
  places: number[];
  shares: number[];
}

export function placedOf({ labels }: Dataset, base?: Base): Placed {
  const own = base && ownPassOf(base.model);
  const from = (values: number[] | undefined, otherwise: number) =>
    labels.map((_, label) => values?.[base!.places[label]!] ?? otherwise);
  return {
    pass: own?.pass.labels.length ? own.pass : undefined,
    places: from(own?.places, -1),
    shares: from(own?.shares, 0),
  };
}

/** The dataset for some of its labels, without the articles that say nothing about them. */
export function datasetFor(dataset: Dataset, labels: number[]): Dataset {
  if (labels.length === dataset.labels.length) return dataset;
  const own = (examples: Example[]) =>
    withLabels(examples, labels).filter(({ cells }) => cells.some((cell) => cell !== Cell.undecided));
  const names = labels.map((label) => dataset.labels[label]!);
  return {
    ...dataset,
    labels: names,
    descriptions: labels.map((label) => dataset.descriptions?.[label] ?? ''),
    train: own(dataset.train),
    valid: own(dataset.valid),
    testLabels: names,
    test: [],
  };
}
