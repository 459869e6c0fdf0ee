import { seededRandom, shuffled } from '../../src/shared/random';

const TOPICS = {
  earnings: ['profit revenue quarter margin results earnings', '净利润 营收 季度 毛利率 业绩 财报'],
  并购: ['merger takeover acquire bid stake offer', '收购 合并 股权 要约 重组 标的'],
  'debt, rated': ['bond coupon loan creditors downgrade maturity', '债券 贷款 评级 违约 票息 债权人'],
};
const FILLER = [
  'the company said on monday that market shares city group year people',
  '公司 表示 今天 市场 集团 城市 今年 记者 消息 方面',
];

export const TAGS = Object.keys(TOPICS);

/** Short articles in both languages, whose tags follow from their words. One in four has no tag. */
export function corpus(count, seed = 1) {
  const random = seededRandom(seed);
  const some = (words, number) => shuffled(words.split(' '), random).slice(0, number);
  return Array.from({ length: count }, (_, i) => {
    const language = Math.floor(i / 4) % 2;
    const labels = [...new Set([TAGS[i % 4], i % 4 < 3 && i % 7 === 0 && TAGS[0]].filter(Boolean))];
    const words = shuffled(
      [...labels.flatMap((tag) => some(TOPICS[tag][language], 4)), ...some(FILLER[language], 6)],
      random,
    );
    const text = (part) => part.join(language === 0 ? ' ' : '');
    return { id: `s${seed}-${i}`, title: text(words.slice(0, 3)), body: `${text(words.slice(3))} ${seed}${i}`, labels };
  });
}

export const withoutTags = (articles) => articles.map(({ labels: _, ...article }) => article);

export const jsonLines = (articles) => articles.map((article) => `${JSON.stringify(article)}\n`).join('');

/** A small FMLG that learns this corpus in a few seconds. */
export const QUICK = { epochs: 12, batchSize: 8, vectorSize: 16, gruWidth: 14, graphWidth: 10, learningRate: 0.01 };
