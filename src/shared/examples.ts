export interface Text {
  title: string;
  body: string;
}

/** What is known about one tag on one article. */
export const Cell = {
  negative: 0,
  positive: 1,
  undecided: 2,
  /** Undecided, but drawn to stand in for a negative in training. */
  weakNegative: 3,
} as const;

export interface Example extends Text {
  key: number;
  /** Copies of one story have the same number. */
  story: number;
  /** One `Cell` for each label. */
  cells: Uint8Array;
  isReviewed?: boolean;
}

/** What the library hands to the engine to learn from. */
export interface Dataset {
  labels: string[];
  /** One for each label. */
  descriptions?: string[];
  train: Example[];
  valid: Example[];
  /** `labels`, and then any tags that only test articles have. The test articles' cells follow these. */
  testLabels: string[];
  test: Example[];
  /** Never a copy of a test article. */
  unlabelled: Omit<Example, 'cells'>[];
}

export const positivesOf = (cells: Uint8Array) => [...cells.keys()].filter((label) => cells[label] === Cell.positive);

/** For each label, how many of the examples have a cell of this kind. */
export function countCells(examples: { cells: Uint8Array }[], labels: number, cell: number = Cell.positive): number[] {
  const counts = Array.from({ length: labels }, () => 0);
  for (const { cells } of examples) {
    for (let label = 0; label < labels; label++) if (cells[label] === cell) counts[label]!++;
  }
  return counts;
}

export const withLabels = (examples: Example[], labels: number[]): Example[] =>
  examples.map((example) => {
    const cells = new Uint8Array(labels.length);
    for (let place = 0; place < labels.length; place++) cells[place] = example.cells[labels[place]!]!;
    return { ...example, cells };
  });

/** What the general pass reads of a dataset: some of its labels as topics, and all but its test articles with a cell for each. */
export function topicsAndExamples(dataset: Dataset, labels: number[]) {
  const undecided = new Uint8Array(labels.length).fill(Cell.undecided);
  return {
    topics: labels.map((label) => ({ name: dataset.labels[label]!, description: dataset.descriptions?.[label] ?? '' })),
    examples: withLabels(dataset.train.concat(dataset.valid), labels).concat(
      dataset.unlabelled.map((article) => ({ ...article, cells: undecided })),
    ),
  };
}
