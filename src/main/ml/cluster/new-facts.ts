import type { Text } from '../../../shared/examples';
import { foldInPlace } from '../../../shared/fold-text';
import { headlineOf } from '../../../shared/headline';
import { termsOfName } from '../text/terms';
import { figuresIn, isSameFigure } from './figures';

const KNOWN_CHARACTERS = 2000;
/** A headline that is only worded otherwise has fewer new terms than this share. */
const NEW_FROM = 0.4;

const joined = (texts: Text[]) =>
  texts.map(({ title, body }) => `${title}\n${body.slice(0, KNOWN_CHARACTERS)}`).join('\n');

/** Whether a flash's headline gives a figure that the other flashes do not. */
export function addsFigure(flash: Text, others: Text[]): boolean {
  const known = figuresIn(foldInPlace(joined(others)));
  return figuresIn(foldInPlace(headlineOf(flash))).some(
    (figure) => !known.some((other) => isSameFigure(figure, other)),
  );
}

/** Whether it does that, or says much that they do not. */
export function addsFacts(flash: Text, others: Text[]): boolean {
  const [terms, known] = [termsOfName(headlineOf(flash)), new Set(termsOfName(joined(others)))];
  return addsFigure(flash, others) || terms.filter((term) => !known.has(term)).length > NEW_FROM * terms.length;
}
