import type { Text } from '../../../shared/examples';
import { headlineOf } from '../../../shared/headline';
import { termsOfName } from '../text/terms';
import { figuresIn, isSameFigure } from './figures';

const KNOWN_CHARACTERS = 2000;
/** A headline that is only worded otherwise has fewer new terms than this share. */
const NEW_FROM = 0.4;

/** Whether a flash's headline gives a figure, or says much, that the other flashes do not. */
export function addsFacts(flash: Text, others: Text[]): boolean {
  const headline = headlineOf(flash);
  const known = others.map(({ title, body }) => `${title}\n${body.slice(0, KNOWN_CHARACTERS)}`).join('\n');
  const [knownFigures, knownTerms] = [figuresIn(known), new Set(termsOfName(known))];
  const terms = termsOfName(headline);
  return (
    figuresIn(headline).some((figure) => !knownFigures.some((other) => isSameFigure(figure, other))) ||
    terms.filter((term) => !knownTerms.has(term)).length > NEW_FROM * terms.length
  );
}
