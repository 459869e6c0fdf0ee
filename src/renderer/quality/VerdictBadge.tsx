import type { LabelMetrics } from '../../shared/models';
import { VERDICT_WORDS, verdictOf, type Verdict } from '../../shared/quality';
import { currentLanguage } from '../locales';

const TONES: Record<Verdict, string> = {
  reliable: 'good',
  check: 'warn',
  misses: 'warn',
  weak: 'bad',
  tooFew: '',
  notMeasured: '',
};

export function VerdictBadge({ label }: { label: LabelMetrics }) {
  const verdict = verdictOf(label);
  return <span className={`badge ${TONES[verdict]}`}>{VERDICT_WORDS[currentLanguage()][verdict]}</span>;
}
