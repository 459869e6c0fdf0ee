import { Cell, countCells, type Dataset, type Example } from '../../../shared/examples';
import { Problem } from '../../../shared/problem';
import { shuffled, type Random } from '../../../shared/random';

/** A weak negative's weight in a loss, beside 1 for a decision. */
export const WEAK_WEIGHT = 0.5;
/** A new tag needs many, or it is taken for a common one and suggested far too often. More would hide as many examples as it has. */
const NEGATIVES = { aPositive: 10, moreForEachFirst: 90, firstPositives: 5 };

/** Whether all that is known of an article is that it lacks some tags. It says nothing about the others. */
export const onlyRejects = ({ cells, isReviewed }: Pick<Example, 'cells' | 'isReviewed'>) =>
  isReviewed === false && !cells.includes(Cell.positive) && !cells.includes(Cell.weakNegative);

const negativesFor = (positives: number) =>
  NEGATIVES.aPositive * positives + NEGATIVES.moreForEachFirst * Math.min(positives, NEGATIVES.firstPositives);

/**
 * Draws undecided cells for each tag that has too few known negatives, in a copy of the examples.
 * A tag with none at all, and no undecided cell either, takes articles out of `spare`.
 */
function drawWeakNegatives(examples: Example[], labels: number, spare: Dataset['unlabelled'], random: Random) {
  const [positives, negatives] = [countCells(examples, labels), countCells(examples, labels, Cell.negative)];
  const own: Example[] = examples.map((example) => ({ ...example }));
  // Only the cells that change are copied, since a large library's take hundreds of megabytes.
  const given = new Set(examples.map(({ cells }) => cells));
  const borrowed: Example[] = [];

  for (let label = 0; label < labels; label++) {
    let wanted = negativesFor(positives[label]!) - negatives[label]!;
    if (wanted <= 0) continue;
    let pool = own.filter((example) => example.cells[label] === Cell.undecided && !onlyRejects(example));
    // Unlabelled articles are the last resort, since they may be just the news that awaits the tag.
    if (negatives[label] === 0 && pool.length === 0) {
      wanted = NEGATIVES.aPositive * positives[label]!;
      for (const article of spare.splice(0, wanted - borrowed.length)) {
        borrowed.push({ ...article, cells: new Uint8Array(labels).fill(Cell.undecided) });
      }
      pool = borrowed;
    }
    for (const example of shuffled(pool, random).slice(0, wanted)) {
      if (given.has(example.cells)) example.cells = example.cells.slice();
      example.cells[label] = Cell.weakNegative;
    }
  }
  return own.concat(borrowed);
}

/** Validation gets them too, or a tag with no known negative could have no threshold chosen. */
export function withWeakNegatives({ labels, train, valid, unlabelled }: Dataset, random: Random) {
  // A lone tag beside untagged articles can be learned. Beside other tags, it marks the file and not a topic.
  const tag = labels[countCells(train, labels.length).indexOf(train.length)];
  if (tag !== undefined && (labels.length > 1 || unlabelled.length === 0))
    throw new Problem('tagOnEveryArticle', { tag });

  const forTrain = shuffled(unlabelled, random);
  const forValid = forTrain.splice(0, Math.floor((forTrain.length * valid.length) / (train.length + valid.length)));
  const negatives = countCells(train, labels.length, Cell.negative);
  return {
    train: drawWeakNegatives(train, labels.length, forTrain, random),
    valid: drawWeakNegatives(valid, labels.length, forValid, random),
    unlabelled: forTrain.concat(forValid),
    tagsWithNoNegative: labels.filter((_, label) => negatives[label] === 0),
  };
}
