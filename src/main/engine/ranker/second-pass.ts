// The ranker's second pass weighs the first pass's logit against the networks'.
import type { Evidence } from './panel';

/** The first pass and the networks start with about equal say, and the held-out articles move that. */
const PRIORS = { firstPass: 0.7, networks: 0.5 };
const MOST_LOGIT = 12;

const bounded = (logit: number) => Math.max(-MOST_LOGIT, Math.min(MOST_LOGIT, logit));

/** A row is the first pass's logit, how many examples the tag has, and each network's logit. */
export const FIRST_NETWORK_CLUE = 2;

export const secondPriors = (networks: number) =>
  Float32Array.of(PRIORS.firstPass, 0, ...Array.from({ length: networks }, () => PRIORS.networks / networks));

/** Takes one article's evidence, with the first pass's logits set. `taught` is 0 for a tag that the networks never learned. */
export function withNetworks(
  { logits, candidates }: Omit<Evidence, 'rows'>,
  networks: Float32Array[],
  taught: ArrayLike<number>,
): Evidence {
  const heard = candidates.filter((label) => taught[label]! > 0);
  const rows = heard.flatMap((label) => [
    bounded(logits[label]!),
    Math.log(taught[label]!),
    ...networks.map((own) => bounded(own[label]!)),
  ]);
  return { logits, candidates: heard, rows: new Float32Array(rows) };
}
