import { existsSync } from 'node:fs';
import { Problem } from '../../../shared/problem';
import { squashed } from '../../ml/learn/squashed';
import type { Label } from '../../ml/metrics/measure';
import type { Library } from '../../library/db/library';
import { hasModel, modelFiles, tagsOfModel } from '../../library/models/models';
import { getSetting } from '../../library/db/settings';

export interface ModelLocation {
  id: string;
  /** A model from elsewhere has only its own file. */
  files: { model: string; heldOut?: string; testScores?: string };
}

/** Takes a model's id, a model file, or nothing for the active model. */
export function locateModel(library: Library, given?: string): ModelLocation {
  const id = given ?? getSetting(library, 'activeModel');
  if (id === undefined) throw new Problem('noModel');
  if (hasModel(library, id)) return { id, files: modelFiles(library, id) };
  if (existsSync(id)) return { id, files: { model: id } };
  throw new Problem('unknownModel', { model: id });
}

interface MappedTag extends Label {
  shift: number;
  /** The model's labels that it stands for: several after a merge. */
  labels: number[];
}

/** A model as the library now sees it: through renames, merges, deletions and the analyst's own thresholds. */
export class TagMapping {
  readonly tags: MappedTag[];

  constructor(
    library: Library,
    id: string,
    private readonly labels: Label[],
    { shifted = true } = {},
  ) {
    const byName = new Map<string, MappedTag>();
    tagsOfModel(
      library,
      id,
      labels.map(({ name }) => name),
    ).forEach((mapped, label) => {
      if (!mapped) return;
      const { name } = mapped;
      const tag =
        byName.get(name) ??
        byName.set(name, { name, trainCount: 0, cut: 0, shift: shifted ? mapped.shift : 0, labels: [] }).get(name)!;
      tag.trainCount += labels[label]!.trainCount;
      tag.labels.push(label);
    });
    this.tags = [...byName.values()];
  }

  get names(): string[] {
    return this.tags.map(({ name }) => name);
  }

  /** Of a tag's labels, the one that speaks most for it. */
  strongest(tag: number, logits: Float32Array): number {
    const above = (label: number) => logits[label]! - this.labels[label]!.cut;
    return this.tags[tag]!.labels.reduce((a, b) => (above(b) > above(a) ? b : a));
  }

  /** The chance that a tag is right, if the model is calibrated. Moving its threshold does not change that. */
  confidence(tag: number, margin: number): number {
    const { labels = [], shift = 0 } = this.tags[tag] ?? {};
    const calibration = this.labels[labels[0]!]?.calibration;
    return squashed(calibration ? calibration.slope * (margin + shift) + calibration.offset : margin);
  }

  /** How far each tag's logit is above its threshold. */
  margins = (logits: Float32Array): Float32Array => {
    const { tags, labels } = this;
    const margins = new Float32Array(tags.length);
    for (let tag = 0; tag < tags.length; tag++) {
      const { labels: own, shift } = tags[tag]!;
      const label = own.length === 1 ? own[0]! : this.strongest(tag, logits);
      margins[tag] = logits[label]! - labels[label]!.cut - shift;
    }
    return margins;
  };
}
