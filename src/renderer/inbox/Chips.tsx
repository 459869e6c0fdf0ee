import { Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { percent } from '../common/format';

interface Props {
  name: string;
  children?: ReactNode;
}

export const ConfirmedChip = ({ name, children }: Props) => (
  <span className="chip confirmed">
    <span>{name}</span>
    {children}
  </span>
);

export const RejectedChip = ({ name, children }: Props) => (
  <span className="chip rejected">
    <s>{name}</s>
    {children}
  </span>
);

export function SuggestedChip({ name, confidence, children }: Props & { confidence: number }) {
  const { t } = useTranslation();
  return (
    <span className="chip suggested">
      <Sparkles size={11} aria-label={t('filters.suggested')} />
      <span>{name}</span>
      <small>{percent(Math.min(confidence, 0.99))}</small>
      {children}
    </span>
  );
}
