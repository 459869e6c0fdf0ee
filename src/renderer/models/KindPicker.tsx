import { useState } from 'react';
import { Radio, RadioGroup } from 'react-aria-components';
import { useTranslation } from 'react-i18next';
import type { KindDescription } from '../../shared/models';

/** Most analysts never need the rest. */
const SHOWN_AT_FIRST = 3;

export function KindPicker({
  kinds = [],
  chosen,
  onChange,
}: {
  kinds?: KindDescription[];
  chosen?: string;
  onChange: (kind: string) => void;
}) {
  const { t } = useTranslation();
  const [showsAll, setShowsAll] = useState(false);
  return (
    <>
      <RadioGroup
        className="kinds"
        aria-label={t('models.kind')}
        orientation="horizontal"
        value={chosen ?? null}
        onChange={onChange}
      >
        {kinds.slice(0, showsAll ? undefined : SHOWN_AT_FIRST).map(({ kind }) => (
          <Radio key={kind} value={kind}>
            <b>{t(`kinds.${kind}`, kind)}</b>
            <span className="hint">{t(`kinds.${kind}Hint`, '')}</span>
          </Radio>
        ))}
      </RadioGroup>
      {!showsAll && kinds.length > 0 && (
        <button className="link more-kinds" onClick={() => setShowsAll(true)}>
          {t('models.moreKinds', { count: kinds.length - SHOWN_AT_FIRST })}
        </button>
      )}
    </>
  );
}
