/** A seed's independent uses. Epoch n takes the stream `epoch + n`. */
export const STREAM = {
  weakNegatives: 1,
  holdOut: 2,
  wordVectors: 3,
  weights: 4,
  dropout: 5,
  svm: 6,
  rehearsal: 7,
  ranker: 8,
  secondPass: 9,
  epoch: 100,
} as const;
