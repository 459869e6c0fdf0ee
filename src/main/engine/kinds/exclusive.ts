import { z } from 'zod';
import type { Settings } from '../../../shared/models';
import type { Logits } from '../../ml/examples';
import type { Fit, Kind } from './kind';

/** Keeps the runner-up below its threshold when it ties with the winner. */
const TIE = 1e-4;

export const isExclusive = (settings: object) => (settings as Settings).exclusive === 'true';

/** Each label's lead over the best of the others, so that exactly one is at 0 or above. */
const leads = (logits: Logits): Logits =>
  logits.map((row) => {
    const top = row.indexOf(Math.max(...row));
    const second = row.length > 1 ? Math.max(...row.filter((_, label) => label !== top)) : row[top]!;
    return row.map((logit, label) => (label === top ? logit - second : Math.min(-TIE, logit - row[top]!)));
  });

function withLeads(fit: Fit): Fit {
  const changed = <Form extends Pick<Fit, 'heldOut'>>(form: Form) => ({
    ...form,
    heldOut: { ...form.heldOut, logits: leads(form.heldOut.logits) },
  });
  return { ...changed(fit), firstPass: undefined, shared: fit.shared && changed(fit.shared) };
}

/** Gives any kind the setting `exclusive`, for data in which every article has exactly one class. */
export const withExclusive = (kind: Kind): Kind => ({
  ...kind,
  settings: kind.settings.extend({ exclusive: z.enum(['false', 'true']) }),
  presets: {
    default: { ...kind.presets.default, exclusive: 'false' },
    paper: { ...kind.presets.paper, exclusive: 'false' },
  },

  async fit(job) {
    if (!isExclusive(job.settings)) return kind.fit(job);
    const { onQuickModel } = job;
    return withLeads(await kind.fit({ ...job, onQuickModel: onQuickModel && ((fit) => onQuickModel(withLeads(fit))) }));
  },

  async load(parameters, settings) {
    const scorer = await kind.load(parameters, settings);
    if (!isExclusive(settings)) return scorer;
    return { score: async (articles) => leads(await scorer.score(articles)), dispose: () => scorer.dispose() };
  },
});
