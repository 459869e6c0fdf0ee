import type { Tokens } from './text/tokenize';

export interface TokenizedExample {
  key: number;
  tokens: Tokens;
  story: number;
  cells: Uint8Array;
  isReviewed?: boolean;
}

/** One row of logits an article. */
export type Logits = Float32Array[];

export interface ScoredExamples {
  examples: TokenizedExample[];
  logits: Logits;
}
