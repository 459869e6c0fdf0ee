import { seededRandom } from '../../src/shared/random';

const THEMES = ['energy', 'chips', 'banks', '黄金'];

/** Each article has a theme and one of its eight rare tags. Some also have "wire", or any rare tag, by chance. */
export function themedArticles(count) {
  const random = seededRandom(1);
  const anyOf = (size) => Math.floor(size * random());
  return Array.from({ length: count }, (_, i) => {
    const theme = THEMES[i % 4];
    const labels = [
      theme,
      `${theme} ${anyOf(8)}`,
      random() < 0.3 && 'wire',
      random() < 0.15 && `${THEMES[anyOf(4)]} ${anyOf(8)}`,
    ];
    return {
      id: i,
      title: `Story ${i}`,
      published: `2026-0${1 + (i % 3)}-10`,
      labels: [...new Set(labels.filter(Boolean))],
    };
  });
}
