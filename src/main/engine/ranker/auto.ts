import { z } from 'zod';
import { BUDGETS, type Budget } from '../../../shared/models';
import { fmlg, fmlgSettings, type FmlgSettings } from '../kinds/fmlg';
import type { Kind, Parameters } from '../kinds/kind';
import { isBlend, loadBlend } from '../released/blend';
import { tuneBlend } from '../released/tune-blend';
import { addNetworks } from './add-networks';
import { fitFirstPass } from './first-pass';
import { isJoined } from './joined-form';
import { joinedScorer } from './joined-scorer';
import { hasNetworks, networksIn } from './networks';
import { rankerScorer } from './scorer';
import { SVM_SETTINGS } from './sources/svm';

type AutoSettings = FmlgSettings & { budget: Budget; encoder: string };

/** `fit` trains the own pass: one ranker over several sources of evidence. Its quick form is usable at once, and networks then improve on it. */
export const auto: Kind<AutoSettings> = {
  settings: fmlgSettings.extend({ budget: z.enum(BUDGETS), encoder: z.string() }),
  presets: {
    default: { budget: 'balanced', encoder: '', ...fmlg.presets.default, graphWidth: 24 },
    paper: { budget: 'balanced', encoder: '', ...fmlg.presets.paper },
  },
  calibrated: true,

  async fit(job) {
    const { parent, settings } = job;
    if (parent && isBlend(parent)) return tuneBlend(job, parent);
    const first = await fitFirstPass(job);
    if (parent) return networksIn(parent).length > 0 ? addNetworks(job, first) : first.fit;

    await job.onBaseline?.(first.baseline, SVM_SETTINGS);
    if (!hasNetworks(settings.budget, first.articles.length)) return first.fit;
    await job.onQuickModel?.(first.fit);
    return addNetworks(job, first);
  },

  load(parameters, settings) {
    const loadOwn = (own: Parameters) => (isBlend(own) ? loadBlend(own, settings) : rankerScorer(own));
    return isJoined(parameters) ? joinedScorer(parameters, loadOwn) : loadOwn(parameters);
  },
};
