import type { z } from 'zod';
import { crossEntropy } from '../nn/losses/cross-entropy';
import { fmlgNetwork, fmlgSettings } from './fmlg';
import { PAPER_TRAINING, TUNED_TRAINING, networkSettings, type Network } from './network';
import { neuralKind } from './neural-kind';

const schema = networkSettings.extend({ gruWidth: fmlgSettings.shape.gruWidth });
type LwanSettings = z.infer<typeof schema>;

const asFmlg = (settings: LwanSettings) => ({ ...fmlgNetwork.presets.paper, ...settings, graphSteps: 0 });

/** A two-way GRU with attention for each label: FMLG without its graph or its loss. */
const lwanNetwork: Network<LwanSettings> = {
  settings: schema,
  presets: { default: { ...TUNED_TRAINING, gruWidth: 150 }, paper: { ...PAPER_TRAINING, gruWidth: 150 } },
  frozen: [],
  byLabel: fmlgNetwork.byLabel,
  initialWeights: (start) => fmlgNetwork.initialWeights({ ...start, settings: asFmlg(start.settings) }),
  logits: (weights, input, settings) => fmlgNetwork.logits(weights, input, asFmlg(settings)),
  loss: crossEntropy,
};

export const lwan = neuralKind(lwanNetwork);
