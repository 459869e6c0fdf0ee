import type { Logits } from '../../ml/examples';
import { highest } from '../../ml/sparse';
import { textOf, type Tokens } from '../../ml/text/tokenize';
import { lexiconIn } from '../kinds/articles';
import { sparingForeignText } from '../kinds/foreign-text';
import type { Parameters, Scorer } from '../kinds/kind';
import { floatsIn } from '../kinds/stored-list';
import { unprefixed } from '../nn/training/arrays';
import { loadNetwork, networksIn } from './networks';
import { loadSources, priorsOf, sourcesIn, type Evidence } from './panel';
import { ranked } from './passes';
import { rankerIn } from './ranker';
import { secondPriors, withNetworks } from './second-pass';
import { TAGS_HEARD } from './sources/label-graph';

export async function rankerScorer(parameters: Parameters): Promise<Scorer> {
  const { arrays } = parameters;
  const [lexicon, sources, stored] = [lexiconIn(parameters), sourcesIn(arrays), networksIn(parameters)];
  const labels = floatsIn(arrays, 'words/biases').length;
  const panel = loadSources(sources, arrays, { labels, lexicon });
  const first = rankerIn(unprefixed('firstPass/', arrays), priorsOf(sources).length);
  const second = stored.length > 0 && {
    ranker: rankerIn(unprefixed('secondPass/', arrays), secondPriors(stored.length).length),
    taught: floatsIn(arrays, 'taught', labels),
  };
  const networks = await Promise.all(stored.map(loadNetwork));

  async function askNetworks(articles: Tokens[]): Promise<(article: number) => Float32Array[]> {
    const answers: Logits[] = [];
    for (const network of networks) answers.push(await network.score(articles));
    return (article) => answers.map((logits) => logits[article]!);
  }

  function logitsOf(evidence: Evidence, fromNetworks: Float32Array[]): Float32Array {
    const logits = ranked(first, evidence);
    return second ? ranked(second.ranker, withNetworks({ ...evidence, logits }, fromNetworks, second.taught)) : logits;
  }

  return sparingForeignText(lexicon, {
    async score(articles) {
      const answersFor = await askNetworks(articles);
      return articles.map((tokens, i) => logitsOf(panel.hear(lexicon.vectorOf(textOf(tokens))), answersFor(i)));
    },

    async withoutEdges(article, label) {
      const answers = (await askNetworks([article]))(0);
      const vector = lexicon.vectorOf(textOf(article));
      const { logits, candidates } = panel.hear(vector);
      if (!candidates.includes(label)) return [];
      return highest(panel.margins, TAGS_HEARD).flatMap((neighbour) => {
        const rows = panel.without(neighbour, label, vector);
        return rows ? { neighbour, logit: logitsOf({ logits, candidates: [label], rows }, answers)[label]! } : [];
      });
    },

    dispose: () => networks.forEach((network) => network.dispose()),
  });
}
