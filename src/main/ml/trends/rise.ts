/** Something that no earlier event had is taken to be this common, since the earlier periods are few. */
const LEAST_USUAL = 0.4;
const LEAST_EVENTS = 3;
const LEAST_RATIO = 2;

/** How strongly a count speaks for a rise above the usual one: the log of the likelihood ratio of two Poisson rates. */
export function riseOf(events: number, usual: number): number {
  const expected = usual + LEAST_USUAL;
  if (events < LEAST_EVENTS || events < LEAST_RATIO * expected) return 0;
  return events * Math.log(events / expected) - (events - expected);
}
