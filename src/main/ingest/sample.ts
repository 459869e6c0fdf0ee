import english from '../../../resources/sample/en.json';
import chinese from '../../../resources/sample/zh.json';
import type { IncomingArticle } from '../../shared/articles';
import { seededRandom, shuffled, type Random } from '../../shared/random';

type Phrases = typeof english;
type Topic = keyof Phrases['topics'];

/** How many tagged stories each topic leads in each language, and what often comes with it. A long tail, as in real news. */
const TOPICS: Record<Topic, { stories: number; with: Topic[] }> = {
  earnings: { stories: 64, with: ['guidance', 'payouts', 'guidance'] },
  deals: { stories: 30, with: ['debt', 'regulation'] },
  none: { stories: 24, with: [] },
  guidance: { stories: 16, with: ['earnings'] },
  payouts: { stories: 14, with: ['earnings'] },
  debt: { stories: 12, with: ['deals'] },
  leadership: { stories: 10, with: ['guidance'] },
  regulation: { stories: 9, with: ['leadership'] },
  recall: { stories: 6, with: ['regulation'] },
  cyber: { stories: 5, with: ['regulation'] },
};
const UNTAGGED_A_TOPIC = 2;
const MINUTES_APART = 97;

function compose(phrases: Phrases, topic: Topic, random: Random) {
  const pick = <T>(items: T[], count: number) => shuffled(items, random).slice(0, count);
  const number = (least: number, most: number) => String(least + Math.floor(random() * (most - least + 1)));
  const [company, other] = pick(phrases.companies, 2);
  const slots: Record<string, string | undefined> = { company, other, percent: number(3, 38), amount: number(12, 940) };
  const fill = (text: string) => text.replaceAll(/\{(\w+)\}/g, (_, slot: string) => slots[slot]!);

  const also = random() < 0.4 ? pick(TOPICS[topic].with, 1) : [];
  const { headlines, sentences } = phrases.topics[topic];
  const body = [
    ...pick(sentences, 2),
    ...also.flatMap((second) => pick(phrases.topics[second].sentences, 1)),
    ...pick(phrases.asides, 1),
  ];
  return { title: fill(pick(headlines, 1)[0]!), body: fill(body.join(phrases.space)), topics: [topic, ...also] };
}

/** Fictional news in both languages, put together from model-written phrases. The newest is untagged. */
export function sampleNews(tagLanguage: 'en' | 'zh', now: number): { source: string; articles: IncomingArticle[] } {
  const random = seededRandom(1);
  const names = tagLanguage === 'zh' ? chinese : english;
  const stories = (reviewed: boolean) =>
    shuffled(
      [english, chinese].flatMap((phrases) =>
        (Object.keys(TOPICS) as Topic[]).flatMap((topic) =>
          Array.from({ length: reviewed ? TOPICS[topic].stories : UNTAGGED_A_TOPIC }, () => ({
            reviewed,
            ...compose(phrases, topic, random),
          })),
        ),
      ),
      random,
    );

  const articles = [...stories(false), ...stories(true)].map(({ title, body, topics, reviewed }, index) => ({
    id: `sample-${index + 1}`,
    source: null,
    title,
    body,
    url: null,
    published: now - (index + 1) * MINUTES_APART * 60_000,
    confirmed: reviewed ? topics.map((topic) => names.topics[topic].tag).filter(Boolean) : [],
    rejected: [],
    reviewed,
  }));
  return { source: names.source, articles };
}
