// Trains `auto`: an own pass for the tags that have reviews enough, and the general pass for whatever that leaves.
import { Cell, countCells, type Example } from '../../../shared/examples';
import type { Settings } from '../../../shared/models';
import type { Base } from '../base';
import type { Finished, Form } from '../conclude';
import { fitKind, type Fitted, type Fitting } from '../fit-kind';
import { scoreTokens } from '../tagger';
import { auto } from './auto';
import { generalLabels, learnBeside, type GeneralPass } from './join';
import { isJoined, needsGeneralPass, panelsIn, type StoredPanel } from './joined-form';
import { datasetFor, placedOf, sharesByReviews, type Placed } from './own-pass';

/** Decisions that an own pass has not learned take this much of its say at most, and half of that once they are a tenth of its examples. */
const BEHIND = { mostLost: 0.6, leastLost: 0.03, examplesADecision: 10 };

/** Lets the general pass speak for the tags that have been decided on since. */
export function behind({ pass, places, shares }: Placed, decisions: number[]): Placed {
  const lostOf = (count = 0, examples = 0) =>
    (BEHIND.mostLost * count) / (count + 1 + examples / BEHIND.examplesADecision);
  const lost = places.map((place, label) => lostOf(decisions[label], pass?.labels[place]?.trainCount));
  return {
    pass,
    places,
    shares: shares.map((share, label) => (lost[label]! < BEHIND.leastLost ? share : share * (1 - lost[label]!))),
  };
}

/** The library has the articles behind its own panels, and learns those anew. */
export const inheritedPanels = (base?: Base): StoredPanel[] =>
  (base && isJoined(base.model) ? panelsIn(base.model.arrays) : [])
    .filter(
      ({ isInherited, arrays }) =>
        (isInherited || base!.isBrought) && arrays.examples!.values.some((count) => count > 0),
    )
    .map((panel) => ({ ...panel, isInherited: true, places: base!.places.map((place) => panel.places[place] ?? -1) }));

interface Joined {
  general: GeneralPass;
  placed: Placed;
  /** The articles to hold out, and the own pass's fair scores of those that it learned from. */
  examples: Example[];
  learned: Set<number>;
  fitted?: Fitted;
}

export async function joined(
  { general, placed: { pass, places, shares }, examples: all, learned, fitted }: Joined,
  { settings, tokensOf }: { settings: Settings; tokensOf: Fitting['tokensOf'] },
): Promise<Finished> {
  const { parameters, form, shared } = general.joinedWith(pass, places, shares);
  const byKey = (heldOut?: Form['heldOut']) =>
    new Map(heldOut?.examples.map(({ key }, i) => [key, heldOut.logits[i]!]));
  const [fair, fairShared] = [byKey(fitted?.heldOut), byKey(fitted?.shared?.heldOut)];
  const unseen = pass ? all.filter(({ key }) => !learned.has(key)) : [];
  if (unseen.length > 0) {
    const scorer = await auto.load(pass!, settings as never);
    (await scoreTokens(scorer, unseen.map(tokensOf))).forEach((logits, i) => fair.set(unseen[i]!.key, logits));
    scorer.dispose();
  }
  const own = new Map(all.map(({ key }) => [key, fair.get(key) ?? fitted?.alsoHeldOut?.(key)]));
  const examples = all.filter(({ key }) => !pass || own.get(key));
  const needy = examples.filter(({ key }) => needsGeneralPass(form.joining, own.get(key)));
  const heard = new Map(general.heldOut(needy).map((panels, i) => [needy[i]!.key, panels]));
  const formOf = ({ labels, logitsOf }: typeof form, preferred?: typeof fair): Form => ({
    labels,
    heldOut: {
      examples,
      logits: examples.map(({ key }) => logitsOf(preferred?.get(key) ?? own.get(key), heard.get(key) ?? [])),
    },
  });
  return {
    ...parameters,
    ...formOf(form),
    shared: shared && formOf(shared, fairShared),
    history: fitted?.history ?? [],
    worth: fitted?.worth,
  };
}

/** Undefined for a fine-tuning that has nothing new to learn. */
export async function fitJoined(fitting: Omit<Fitting, 'parent'>, base?: Base): Promise<Fitted | undefined> {
  const { dataset, onQuickModel } = fitting;
  const old = placedOf(dataset, base);
  const shares = sharesByReviews(dataset).map((share, label) => Math.max(share, old.shares[label]!));
  const ownLabels = [...shares.keys()].filter((label) => shares[label]! > 0);
  const ownData = datasetFor(dataset, ownLabels);
  const parent = old.pass && { pass: old.pass, places: ownLabels.map((label) => old.places[label]!) };
  const [labels, inherited] = [generalLabels(dataset, shares), inheritedPanels(base)];
  const examples = dataset.train.concat(dataset.valid);
  const canFit = ownData.train.some(({ cells }) => cells.includes(Cell.positive));
  if (canFit && labels.length === 0 && inherited.length === 0) return fitKind({ ...fitting, parent });

  let general: GeneralPass | undefined;
  async function join(fitted: Fitted): Promise<Fitted> {
    const pass = { ...fitted, sharedLabels: fitted.shared?.labels };
    const placed = { pass, shares, places: shares.map((_, label) => ownLabels.indexOf(label)) };
    const learned = new Set(ownData.train.concat(ownData.valid).map(({ key }) => key));
    general ??= learnBeside(dataset, labels, inherited);
    return { ...(await joined({ general, placed, examples, learned, fitted }, fitting)), notes: fitted.notes };
  }
  if (canFit) {
    const fitted = await fitKind({
      ...fitting,
      dataset: ownData,
      parent,
      onBaseline: ownData === dataset ? fitting.onBaseline : undefined,
      onQuickModel: onQuickModel && (async (quick) => onQuickModel(await join(quick))),
    });
    if (fitted) return join(fitted);
    // Tags that the own pass leaves out may still have something new.
    if (ownLabels.length === shares.length) return undefined;
  }
  const learned = new Set(base?.learned);
  const placed = behind(
    old,
    countCells(
      examples.filter(({ key }) => !learned.has(key)),
      shares.length,
      Cell.negative,
    ),
  );
  general = learnBeside(dataset, generalLabels(dataset, placed.shares), inherited);
  return { ...(await joined({ general, placed, examples, learned }, fitting)), notes: [] };
}
