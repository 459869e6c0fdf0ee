// A few corpora would teach the ranker their own ways, so each is also read in other forms.
import { shuffled, type Random } from '../../src/shared/random';
import type { CorpusArticle } from '../corpus';

type Variant = (corpus: CorpusArticle[], random: Random) => CorpusArticle[];

const asItIs: Variant = (corpus) => corpus;

const headlinesOnly: Variant = (corpus) =>
  corpus.map(({ title, body, ...rest }) => ({
    ...rest,
    title: title || body.slice(0, /[a-z] [a-z]/.test(body) ? 90 : 40),
    body: '',
  }));

/** Broad tags, of which the name tells only a part or, with a slash, the whole. */
const tagsJoined: Variant = (corpus, random) => {
  const tags = shuffled(new Set(corpus.flatMap(({ labels }) => labels)), random);
  const joined = new Map<string, string>();
  for (let at = 0; at < tags.length; at += 2) {
    const pair = tags.slice(at, at + 2);
    const name = random() < 0.5 ? pair.join(' / ') : pair[0]!;
    for (const tag of pair) joined.set(tag, name);
  }
  return corpus.map((article) => ({ ...article, labels: [...new Set(article.labels.map((tag) => joined.get(tag)!))] }));
};

/** Longer articles, which drift to a second subject that earns no tag. */
const digressing: Variant = (corpus, random) =>
  corpus.map((article) => ({
    ...article,
    body: `${article.body} ${corpus[Math.floor(random() * corpus.length)]!.body}`,
  }));

/** One topic is much of the news, as in the season of results. */
const lopsided: Variant = (corpus, random) => {
  const tag = corpus[Math.floor(random() * corpus.length)]!.labels[0]!;
  const others = Math.max(2500, 3 * corpus.filter(({ labels }) => labels.includes(tag)).length) / corpus.length;
  return corpus.filter(({ labels }) => labels.includes(tag) || random() < others);
};

export const VARIANTS = [asItIs, headlinesOnly, asItIs, tagsJoined, asItIs, lopsided, digressing];
