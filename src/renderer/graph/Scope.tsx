import { useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Check, Field, Select } from '../common/fields';
import { addDays } from '../inbox/filter';
import { areInOrder } from './periods';

/** Which articles the graph is built from. Periods are ISO days, both included. */
export interface Scope {
  source: 'model' | 'library' | 'compare';
  query: string;
  suggestions: boolean;
  period: [string, string];
  /** The two that are compared. */
  later: [string, string];
  earlier: [string, string];
}

const COMPARED_DAYS = 14;
const STORED_AS = 'graphScope';

/** What the analyst last chose, which outlasts a visit to another page and a restart. */
export function useScope(usual: Scope['source']) {
  const [chosen, setChosen] = useState(() => JSON.parse(localStorage.getItem(STORED_AS) ?? '{}') as Partial<Scope>);
  const scope = useMemo(
    (): Scope => ({
      source: usual,
      query: '',
      suggestions: true,
      period: ['', ''],
      later: ['', ''],
      earlier: ['', ''],
      ...chosen,
    }),
    [usual, chosen],
  );
  function choose(next: Scope) {
    localStorage.setItem(STORED_AS, JSON.stringify(next));
    setChosen(next);
  }
  return [scope, choose] as const;
}

interface Props {
  scope: Scope;
  hasModel: boolean;
  newestDay: string;
  onChange: (scope: Scope) => void;
}

export function ScopeForm({ scope, hasModel, newestDay, onChange }: Props) {
  const { t } = useTranslation();
  const sources = (['model', 'library', 'compare'] as const).filter((source) => hasModel || source !== 'model');
  const span = (back: number): [string, string] => [
    addDays(newestDay, 1 - (back + 1) * COMPARED_DAYS),
    addDays(newestDay, -back * COMPARED_DAYS),
  ];
  const days = (name: 'period' | 'later' | 'earlier') => (
    <div className="field" role="group" aria-label={t(`graph.${name}`)}>
      <span>{t(`graph.${name}`)}</span>
      <div className="pair days">
        {(['from', 'to'] as const).map((end, i) => (
          <input
            key={end}
            type="date"
            max="9998-12-31"
            aria-label={t(`filters.${end}`)}
            value={scope[name][i]}
            onChange={({ target }) => onChange({ ...scope, [name]: scope[name].with(i, target.value) })}
          />
        ))}
      </div>
    </div>
  );
  return (
    <>
      <Field label={t('graph.source')}>
        <Select
          options={sources.map((source) => [source, t(`graph.sources.${source}`)])}
          value={scope.source}
          onChange={(source) =>
            onChange({
              ...scope,
              source,
              ...(source === 'compare' && !scope.later[0] && { later: span(0), earlier: span(1) }),
            })
          }
        />
      </Field>
      {scope.source !== 'model' && (
        <>
          <input
            type="search"
            aria-label={t('query')}
            placeholder={t('graph.queryHint')}
            value={scope.query}
            onChange={({ target }) => onChange({ ...scope, query: target.value })}
          />
          {days(scope.source === 'compare' ? 'later' : 'period')}
          {scope.source === 'compare' && days('earlier')}
          {scope.source === 'compare' && !areInOrder(scope.earlier, scope.later) && (
            <p className="error" role="alert">
              {t('graph.outOfOrder')}
            </p>
          )}
          <Check
            label={t('graph.suggestions')}
            checked={scope.suggestions}
            onChange={({ target }) => onChange({ ...scope, suggestions: target.checked })}
          />
        </>
      )}
    </>
  );
}
