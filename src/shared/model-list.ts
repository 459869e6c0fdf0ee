import { DateTime } from 'luxon';
import { STARTERS, type ModelSummary } from './models';

export interface ListedModel extends ModelSummary {
  /** Set when its parent is deleted, if all that the parent knew was learned in this library. */
  parentWasOwn?: boolean;
}

export type StoredSummary = Omit<ListedModel, 'active'>;

/** Whether it was trained in another library. */
export const isBrought = ({ origin }: Pick<ModelSummary, 'origin'>) => origin === 'starter' || origin === 'imported';

/** Whether a model holds knowledge from outside the library, which a training from nothing would lose. */
export function isFromElsewhere(models: ListedModel[], id?: string): boolean {
  if (id === undefined) return false;
  const model = models.find((other) => other.id === id);
  return !model || isBrought(model) || (!model.parentWasOwn && isFromElsewhere(models, model.parent));
}

/** The starters work as a pair, so both are in use when one is the active model. */
export const isInUse = (id: string, active = '') =>
  id === active || (STARTERS.includes(id) && STARTERS.includes(active));

const NAME_WORDS = {
  en: {
    imported: (when: string) => `Imported ${when}`,
    articles: (count: number) => `${count.toLocaleString('en')} article${count === 1 ? '' : 's'}`,
    tags: (count: number) => `${count.toLocaleString('en')} tag${count === 1 ? '' : 's'}`,
    tuned: 'fine-tuned',
    learning: 'Learning as you go',
  },
  zh: {
    imported: (when: string) => `${when} 导入`,
    articles: (count: number) => `${count.toLocaleString('en')} 篇文章`,
    tags: (count: number) => `${count.toLocaleString('en')} 个标签`,
    tuned: '微调',
    learning: '持续学习',
  },
};

/** A model's date and what it learned from. Seconds tell it from any of `others` that was made in the same minute. */
export function modelName(model: ModelSummary, language: 'en' | 'zh', others: ModelSummary[] = []): string {
  const { id, kind, origin, parent, createdAt, trainArticles, metrics } = model;
  const words = NAME_WORDS[language];
  const sharesMinute = others.some((other) => other.id !== id && other.createdAt.startsWith(createdAt.slice(0, 16)));
  const when = DateTime.fromISO(createdAt).toFormat(sharesMinute ? 'yyyy-MM-dd HH:mm:ss' : 'yyyy-MM-dd HH:mm');
  return [
    isBrought(model) ? words.imported(when) : origin ? words.learning : when,
    trainArticles > 0 && words.articles(trainArticles),
    words.tags(metrics.labels.length),
    kind !== 'auto' && kind,
    parent && !origin && words.tuned,
  ]
    .filter(Boolean)
    .join(' · ');
}

/** With fewer reviewed articles, a kind that does not learn from names has too little to learn from, or to be judged on. */
export const ENOUGH_REVIEWS = 100;
