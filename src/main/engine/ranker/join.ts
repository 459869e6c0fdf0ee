// Puts the general pass beside an own pass, or in its place.
import { countCells, topicsAndExamples, type Dataset, type Example } from '../../../shared/examples';
import type { Label } from '../../ml/metrics/measure';
import { LANGUAGES, languageOf } from '../../ml/text/language';
import type { Parameters } from '../kinds/kind';
import { SHARED } from '../kinds/shared-form';
import { prefixed } from '../nn/training/arrays';
import { learnGeneralPass } from './general/pass';
import { shippedRanker } from './general/shipped-ranker';
import { GENERAL, joinedLogits, packJoining, packPanels, type Joining, type StoredPanel } from './joined-form';
import { panelListener } from './joined-scorer';
import type { OwnPass } from './own-pass';
import { packRanker } from './ranker';

/** With fewer reviews in a language, the own pass takes it for a foreign one. With fewer stories, nobody reads it. */
const LANGUAGE = { leastReviews: 100, leastStories: 20 };

function hasUnlearnedLanguage({ train, unlabelled }: Dataset): boolean {
  const count = (texts: Dataset['unlabelled'], language: string) =>
    texts.filter((text) => languageOf(text) === language).length;
  return LANGUAGES.some(
    (language) =>
      count(unlabelled, language) >= LANGUAGE.leastStories && count(train, language) < LANGUAGE.leastReviews,
  );
}

/** The labels in which the general pass has a say, in one language or both. */
export const generalLabels = (dataset: Dataset, shares: number[]): number[] =>
  hasUnlearnedLanguage(dataset) ? [...shares.keys()] : [...shares.keys()].filter((label) => shares[label]! < 1);

/** `inherited` are a colleague's panels. */
export function learnBeside(dataset: Dataset, labels: number[], inherited: StoredPanel[] = []) {
  const ranker = shippedRanker();
  const { topics, examples } = topicsAndExamples(dataset, labels);
  const passes = labels.length > 0 ? learnGeneralPass(examples, topics, ranker) : [];
  const places = dataset.labels.map((_, label) => labels.indexOf(label));
  const own = passes.map(({ language, arrays }): StoredPanel => ({ language, arrays, places, isInherited: false }));
  const cuts = passes.toSorted((a, b) => b.stories - a.stories)[0]?.cuts ?? [];
  const counts = countCells(dataset.train, dataset.labels.length);

  function labelsOf({ places: ownPlaces, shares, labels: ownLabels }: Joining): Label[] {
    return dataset.labels.map((name, label) => {
      const [ofOwn, general] = [ownLabels[ownPlaces[label]!], cuts[places[label]!]];
      const ownCut = ofOwn?.calibration?.offset ?? 0;
      const share = general === undefined ? 1 : ofOwn ? shares[label]! : 0;
      const cut = share * ownCut + (1 - share) * (general ?? 0);
      const brought = inherited.reduce(
        (sum, panel) => sum + (panel.arrays.examples!.values[panel.places[label]!] ?? 0),
        0,
      );
      const trainCount = Math.max(counts[label]!, ofOwn?.trainCount ?? 0, brought);
      return { name, trainCount, cut, calibration: { slope: 1, offset: cut } };
    });
  }

  /** What the panels say of decided articles, each as if its story had never been seen. */
  function heldOut(among: Example[]) {
    const heard = panelListener(inherited, ranker)(among);
    const languages = among.map(languageOf);
    passes.forEach((pass, place) => {
      const rows = [...among.keys()].filter((row) => languages[row] === pass.language);
      pass
        .heldOut(rows.map((row) => among[row]!))
        .forEach((logits, i) => heard[rows[i]!]!.push({ panel: own[place]!, logits }));
    });
    return heard;
  }

  return {
    heldOut,
    /** The model's parameters and labels, and those of its shared form. */
    joinedWith(pass: OwnPass | undefined, ownPlaces: number[], shares: number[]) {
      const formOf = (ownLabels: OwnPass['labels']) => {
        const joining = { places: ownPlaces, shares, labels: ownLabels };
        return { joining, labels: labelsOf(joining), logitsOf: joinedLogits.bind(null, joining) };
      };
      const [form, shared] = [formOf(pass?.labels ?? []), pass?.sharedLabels && formOf(pass.sharedLabels)];
      const parameters: Parameters = {
        vocabulary: pass?.vocabulary ?? [],
        arrays: {
          ...pass?.arrays,
          ...packJoining(form.joining),
          ...(shared && prefixed(SHARED, packJoining(shared.joining))),
          ...prefixed(`${GENERAL}ranker/`, packRanker(ranker)),
          ...packPanels([...own, ...inherited]),
        },
      };
      return { parameters, form, shared };
    },
  };
}

export type GeneralPass = ReturnType<typeof learnBeside>;
