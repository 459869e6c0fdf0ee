import { countCells, positivesOf } from '../../../shared/examples';

/**
 * An article whose rarest label has n examples is shown √(below / n) times an epoch.
 * Otherwise a rare label gets so few steps that the common ones overfit before it is learned.
 */
export function repeatRare<T extends { cells: Uint8Array }>(examples: T[], labels: number, below: number): T[] {
  const counts = countCells(examples, labels);
  // In a small library every label is under the line, and only those far behind the commonest are rare.
  const line = Math.min(below, Math.max(...counts) / 4);
  return examples.flatMap((example) => {
    const rarest = Math.min(...positivesOf(example.cells).map((label) => counts[label]!));
    return Array.from({ length: Math.max(1, Math.round(Math.sqrt(line / rarest))) }, () => example);
  });
}
