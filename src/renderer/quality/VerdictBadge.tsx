import { VERDICT_WORDS, type Verdict } from '../../shared/quality';
import { currentLanguage } from '../locales';

const TONES: Record<Verdict, string> = {
  reliable: 'good',
  check: 'warn',
  misses: 'warn',
  weak: 'bad',
  rejected: 'bad',
  tooFew: '',
  notMeasured: '',
};

export const VerdictBadge = ({ verdict }: { verdict: Verdict }) => (
  <span className={`badge ${TONES[verdict]}`}>{VERDICT_WORDS[currentLanguage()][verdict]}</span>
);
