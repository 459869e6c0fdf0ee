import type { Flash } from './flashes';
import type { Pairs } from './pairs';

/** Of a large event, only so many flashes are candidates and judges. */
const MOST_COMPARED = 12;
/** In letters. A Chinese character counts as two. */
const LONG_HEADLINE = 90;
const FIRST_FLASH = 1.25;
const TEASER = /[!?！？]|^【|(?:\.\.\.|…)$/;

function formOf({ article, headline }: Flash): number {
  const letters = headline.length + (headline.match(/\p{Script=Han}/gu)?.length ?? 0);
  return (article.title ? 1 : 0.8) * (TEASER.test(headline) ? 0.5 : 1) * Math.min(1, LONG_HEADLINE / letters) ** 2;
}

/** The flash whose headline says the most of what the others say, plainly and briefly. The earliest wins a tie. */
export function bestHeadline(group: number[], flashes: Flash[], pairs: Pairs): number {
  const inOrder = group.toSorted((a, b) => a - b);
  const stride = Math.ceil(group.length / MOST_COMPARED);
  const compared = inOrder.filter((_, i) => i % stride === 0);
  const scores = compared.map((own) => {
    const shared = compared.reduce((sum, other) => sum + (other === own ? 0 : pairs.overlap(own, other).ofFirst), 0);
    // The first flash mostly says what has happened, and the later ones add details.
    const lead = own === inOrder[0] ? FIRST_FLASH : 1;
    // A little for what only it says settles a choice between copies.
    return (shared / (compared.length - 1) + 0.1 * flashes[own]!.headlineWeight) * lead * formOf(flashes[own]!) || 0;
  });
  return compared[scores.indexOf(Math.max(...scores))]!;
}
