export interface Figure {
  value: number;
  /** What one in its last digit is worth. */
  step: number;
}

/** Dates and times of day are left out, since all the news of a day shares them. */
const FIGURE = /(?<![\d.:A-Za-z])(\d+(?:,\d{3})*)(?:\.(\d+))?(?![\d.,]?\d|[年月日时:])/g;

export function figuresIn(text: string): Figure[] {
  const figures: Figure[] = [];
  for (let found = FIGURE.exec(text); found; found = FIGURE.exec(text)) {
    const [, whole = '', fraction = ''] = found;
    figures.push({ value: Number(`${whole.replaceAll(',', '')}.${fraction}`), step: 10 ** -fraction.length });
  }
  return figures;
}

/** One outlet's 853.51 is another's 854, or "over 853", or 853.52. */
export const isSameFigure = (a: Figure, b: Figure) =>
  Math.abs(a.value - b.value) <
  Math.max(a.step === b.step ? a.step / 2 : Math.max(a.step, b.step), a.step < 1 ? a.value / 10_000 : 0);
