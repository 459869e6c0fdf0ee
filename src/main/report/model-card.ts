import { markup, type Markup } from '../../shared/markup';
import { modelName } from '../../shared/model-list';
import type { ModelSummary } from '../../shared/models';
import { ENOUGH_ARTICLES, RANKS, VERDICT_WORDS, isTold, type Evaluation, type Quality } from '../../shared/quality';
import { page } from './page';

const WORDS = {
  en: {
    title: 'Model card',
    about: ({ id, kind, seed }: ModelSummary) => `A model of the kind ${kind}, with the id ${id} and the seed ${seed}.`,
    expected: 'Expected on new articles',
    basis: ({ estimate, stories }: Evaluation) =>
      `${estimate.macroF1 === null ? 'There is too little to tell. ' : ''}${estimate.measuredTags} of ${estimate.tags} tags can be measured, on ${stories.test + stories.heldOut + stories.later} reviewed stories, each scored without having been learned from. Ranges are 95% intervals.`,
    measured: ({ articles, tailBelow }: Evaluation) =>
      `Measured on ${articles} test articles that it never learned from. A tail tag has fewer than ${tailBelow} training articles.`,
    corrected: (count: number) =>
      `${count} articles were corrected after a model’s mistakes were seen, so these figures may flatter it.`,
    overall: 'On the test split',
    figures: { microF1: 'Micro-F1', macroF1: 'Macro-F1', tailMacroF1: 'Tail macro-F1' },
    models: ['This model', 'Linear baseline'],
    ranking: 'Ranking',
    rankingFigures: {
      exampleF1: 'F1 per article',
      oneError: 'One-error',
      rankingLoss: 'Ranking loss',
      coverage: 'Coverage',
    },
    plot: 'F1 against training articles',
    tags: 'Tags',
    columns: ['Tag', 'Train', 'Measured on', 'Precision', 'Recall', 'F1', 'Accepted', 'Verdict'],
    settings: 'Settings',
  },
  zh: {
    title: '模型卡',
    about: ({ id, kind, seed }: ModelSummary) => `模型类型 ${kind}，编号 ${id}，随机种子 ${seed}。`,
    expected: '在新文章上的预计得分',
    basis: ({ estimate, stories }: Evaluation) =>
      `${estimate.macroF1 === null ? '样本太少，无法估计。' : ''}${estimate.tags} 个标签中有 ${estimate.measuredTags} 个可评估，依据 ${stories.test + stories.heldOut + stories.later} 条已审核的新闻，评分时均未学习过该条新闻。区间为 95% 置信区间。`,
    measured: ({ articles, tailBelow }: Evaluation) =>
      `基于 ${articles} 篇未参与训练的测试文章。训练文章少于 ${tailBelow} 篇的标签为稀有标签。`,
    corrected: (count: number) => `有 ${count} 篇文章是在查看模型错误后修正的，以下得分可能偏高。`,
    overall: '测试集得分',
    figures: { microF1: 'Micro-F1', macroF1: 'Macro-F1', tailMacroF1: '稀有标签 Macro-F1' },
    models: ['本模型', '线性基准'],
    ranking: '排序',
    rankingFigures: { exampleF1: '按文章 F1', oneError: '首位错误率', rankingLoss: '排序损失', coverage: '覆盖深度' },
    plot: 'F1 与训练文章数',
    tags: '标签',
    columns: ['标签', '训练', '评估样本', '精确率', '召回率', 'F1', '已接受', '结论'],
    settings: '设置',
  },
};

const points = (figure: number | null | undefined) => (figure == null ? '–' : (100 * figure).toFixed(1));

const ranged = (figure: number | null, interval: [number, number] | null) =>
  markup`${points(figure)} <small>${interval?.map((end) => Math.round(100 * end)).join('–')}</small>`;

const table = (head: string[], rows: (string | number | Markup)[][]) =>
  markup`<table><thead><tr>${head.map((name) => markup`<th>${name}</th>`)}</tr></thead>
<tbody>${rows.map((cells) => markup`<tr>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`)}</tbody></table>`;

function scatter({ tagEstimates, tailBelow }: Evaluation, title: string) {
  const labels = tagEstimates.filter(({ verdict }) => isTold(verdict));
  if (labels.length === 0) return false;
  const most = Math.max(10, tailBelow, ...labels.map(({ trainCount }) => trainCount));
  const x = (count: number) => (36 + (670 * Math.log(Math.max(1, count))) / Math.log(most)).toFixed(1);
  const y = (f1: number) => (190 - 180 * f1).toFixed(1);
  const decades = [1, 10, 100, 1000, 10_000, 100_000].filter((count) => count <= most);
  return markup`<figure><figcaption>${title}</figcaption><svg viewBox="0 0 720 214" font-size="11" fill="#5e6777" role="img" aria-label="${title}">
${[0, 0.5, 1].map((f1) => markup`<path d="M30 ${y(f1)}H712" stroke="#e2e5eb"/><text x="24" y="${y(f1)}" dy="4" text-anchor="end">${100 * f1}</text>`)}
${decades.map((count) => markup`<text x="${x(count)}" y="210" text-anchor="middle">${count}</text>`)}
<path d="M${x(tailBelow)} 6V194" stroke="#5e6777" stroke-dasharray="4 3"/>
${labels.map(({ trainCount, f1 }) => f1 !== null && markup`<circle cx="${x(trainCount)}" cy="${y(f1)}" r="3.5" opacity=".7" fill="${trainCount < tailBelow ? '#c98a1e' : '#2456c9'}"/>`)}
</svg></figure>`;
}

type Words = (typeof WORDS)['en'];

function testSplit({ evaluation, baseline }: Quality, words: Words) {
  const { precisionAt, ndcgAt, exampleF1, oneError, rankingLoss, coverage } = evaluation;
  const figures = (baseline ? [evaluation, baseline] : [evaluation]).map((metrics, i) => [
    words.models[i]!,
    ...[metrics.microF1, metrics.macroF1, metrics.tailMacroF1].map(points),
  ]);
  const ranking = [...RANKS.flatMap((k) => [precisionAt[k], ndcgAt[k]]), exampleF1, oneError, rankingLoss];
  return markup`<h2>${words.overall}</h2>
<p class="muted">${words.measured(evaluation)}</p>
${table(['', ...Object.values(words.figures)], figures)}
<h2>${words.ranking}</h2>
${table(
  [...RANKS.flatMap((k) => [`P@${k}`, `nDCG@${k}`]), ...Object.values(words.rankingFigures)],
  [[...ranking.map(points), coverage?.toFixed(2) ?? '–']],
)}`;
}

export function modelCard(quality: Quality, summary: ModelSummary | undefined, language: 'en' | 'zh'): string {
  const words = WORDS[language];
  const { evaluation, acceptance } = quality;
  const { microF1, macroF1, low, high } = evaluation.estimate;
  const corrected = evaluation.correctedTestArticles;
  const tagRows = evaluation.tagEstimates
    .toSorted((a, b) => b.trainCount - a.trainCount)
    .map((label) => {
      const answers = acceptance.find(({ name }) => name === label.name);
      const figures = (['precision', 'recall', 'f1'] as const).map((name) =>
        isTold(label.verdict) ? ranged(label[name], label[`${name}Interval`]) : '–',
      );
      return [
        label.name,
        label.trainCount,
        label.support,
        ...figures,
        answers ? `${answers.accepted}/${answers.answered}` : '',
        markup`<small>${VERDICT_WORDS[language][label.verdict]}</small>`,
      ];
    });
  // A file's path says something of the analyst's computer, and nothing of the model.
  const settings = Object.entries(summary?.settings ?? {})
    .filter(([name]) => name !== 'wordVectors')
    .map(([name, value]) => `${name}=${value}`);
  return page(
    language,
    [words.title, summary && modelName(summary, language)].filter(Boolean).join(' · '),
    markup`
${corrected > 0 && markup`<p class="note">${words.corrected(corrected)}</p>`}
<h2>${words.expected}</h2>
<p class="muted">${words.basis(evaluation)}</p>
${macroF1 !== null && table([words.figures.macroF1, words.figures.microF1], [[ranged(macroF1, [low!, high!]), points(microF1)]])}
${scatter(evaluation, words.plot)}
${evaluation.stories.test >= ENOUGH_ARTICLES && testSplit(quality, words)}
<h2>${words.tags}</h2>
${table(words.columns, tagRows)}
${summary && markup`<h2>${words.settings}</h2><p class="muted">${words.about(summary)} ${settings.join(', ')}</p>`}`,
  );
}
