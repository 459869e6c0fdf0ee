import type { Text } from '../../../shared/examples';
import { languageOf } from '../../ml/text/language';
import { textOf } from '../../ml/text/tokenize';
import type { Parameters, Scorer } from '../kinds/kind';
import { unprefixed } from '../nn/training/arrays';
import { CLUE_COUNT } from './general/clues';
import { loadPanel } from './general/panel';
import {
  GENERAL,
  joinedLogits,
  joiningIn,
  needsGeneralPass,
  panelsIn,
  withoutGeneralPass,
  type StoredPanel,
} from './joined-form';
import { ranked } from './passes';
import { rankerIn, type Ranker } from './ranker';

/** Gives, for each text, what the panels of its language say. */
export function panelListener(panels: StoredPanel[], ranker: Ranker) {
  const listeners = panels.map(({ arrays }) => loadPanel(arrays));
  return (texts: Text[]) => {
    const languages = texts.map(languageOf);
    const heard = texts.map((): { panel: StoredPanel; logits: Float32Array }[] => []);
    panels.forEach((panel, place) => {
      const rows = [...texts.keys()].filter((row) => languages[row] === panel.language);
      if (rows.length === 0) return;
      listeners[place]!(rows.map((row) => texts[row]!)).forEach((evidence, i) =>
        heard[rows[i]!]!.push({ panel, logits: ranked(ranker, evidence) }),
      );
    });
    return heard;
  };
}

export async function joinedScorer(
  parameters: Parameters,
  loadOwn: (own: Parameters) => Promise<Scorer>,
): Promise<Scorer> {
  const { arrays } = parameters;
  const joining = joiningIn(arrays);
  const listen = panelListener(panelsIn(arrays), rankerIn(unprefixed(`${GENERAL}ranker/`, arrays), CLUE_COUNT));
  const own = joining.labels.length > 0 ? await loadOwn(withoutGeneralPass(parameters)) : undefined;

  return {
    async score(articles) {
      const logits = await own?.score(articles);
      const needs = articles.map((_, i) => needsGeneralPass(joining, logits?.[i]));
      const heard = listen(articles.filter((_, i) => needs[i]).map(textOf)).values();
      return articles.map((_, i) => joinedLogits(joining, logits?.[i], needs[i] ? heard.next().value! : []));
    },

    async withoutEdges(article, label) {
      const place = joining.places[label]!;
      if (!own?.withoutEdges || place < 0) return [];
      const [[logits], [heard]] = [await own.score([article]), listen([textOf(article)])];
      return (await own.withoutEdges(article, place)).map(({ neighbour, logit }) => ({
        neighbour: joining.places.indexOf(neighbour),
        logit: joinedLogits(joining, logits!.with(place, logit), heard!)[label]!,
      }));
    },

    dispose: () => own?.dispose(),
  };
}
