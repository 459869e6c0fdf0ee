/** Log-odds as a chance, or a margin as a score with 0.5 at the threshold. */
export const squashed = (logit: number) => 1 / (1 + Math.exp(-logit));
