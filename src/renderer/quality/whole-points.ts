/** An estimate out of 100. It is never good to a decimal place. */
export const wholePoints = (fraction?: number | null) => (fraction == null ? '–' : String(Math.round(100 * fraction)));
