import { Sparkles, TriangleAlert } from 'lucide-react';
import { Fragment, useDeferredValue, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { byMeaning } from '../../shared/query/compose';
import { TIME_FIELDS } from '../../shared/query/parse';
import type { Explanation, Reading, SpelledWords } from '../../shared/query/reading';
import { Button } from '../common/Button';
import { percent } from '../common/format';
import { useCall } from '../common/service';
import { momentText, rollingName } from './when';
import './search.css';

const MOST_FORMS_SHOWN = 4;
/** It was meant as a filter, and its value could not be read. */
const UNREAD_TERM = new RegExp(`^(${[...TIME_FIELDS, 'is', 'confidence'].join('|')}):`, 'i');

function Term({ label, warning, children }: { label?: string; warning?: string | false; children: ReactNode }) {
  return (
    <span className={warning ? 'query-term unknown' : 'query-term'}>
      {label && <small>{label}</small>}
      {children}
      {warning && (
        <small>
          <TriangleAlert size={11} aria-hidden /> {warning}
        </small>
      )}
    </span>
  );
}

function WordsTerm({ words: { value, exact, field, spellings } }: { words: SpelledWords }) {
  const { t } = useTranslation();
  const others = [...new Set(spellings.map(({ text }) => text))].filter(
    (text) => text.toLowerCase() !== value.toLowerCase(),
  );
  const isPrefix = spellings[0]?.isPrefix;
  return (
    <Term label={field && t(`search.fields.${field}`)} warning={UNREAD_TERM.test(value) && t('search.asText')}>
      <b>{exact ? `“${value}”` : isPrefix ? `${spellings[0]!.text}…` : value}</b>
      {!isPrefix && others.length > 0 && (
        <small title={others.join(', ')}>
          {others.slice(0, MOST_FORMS_SHOWN).join(', ')}
          {others.length > MOST_FORMS_SHOWN && '…'}
        </small>
      )}
    </Term>
  );
}

function Part({ part, within, of }: { part: Reading; within?: Reading['type']; of: Explanation }) {
  const { t } = useTranslation();
  const zone = useCall('overview', {}).data?.timeZone ?? 'UTC';
  if ('parts' in part) {
    const between = part.type === 'near' ? t('search.near', { count: part.within }) : t(`search.${part.type}`);
    const parts = part.parts.map((own, i) => (
      <Fragment key={i}>
        {i > 0 && <i>{between}</i>}
        <Part part={own} within={part.type} of={of} />
      </Fragment>
    ));
    return within && within !== part.type ? <span className="query-group">{parts}</span> : parts;
  }
  if (part.type === 'not')
    return (
      <>
        <i className="negation">{t('search.not')}</i>
        <Part part={part.part} within="not" of={of} />
      </>
    );
  if (part.type === 'text') return <WordsTerm words={part} />;
  if (part.type === 'is') return <Term>{t(`states.${part.state}`)}</Term>;
  if (part.type === 'company') return <Term label={t('search.anyName')}>{part.value}</Term>;

  const label = t(`search.fields.${part.type}`);
  if (part.type === 'confidence') return <Term label={label}>{`${percent(part.least)}–${percent(part.most)}`}</Term>;
  if (part.type === 'like')
    return (
      <Term label={label} warning={!(part.key in of.headlines) && t('search.unknown')}>
        <span className="clipped">{of.headlines[part.key] ?? part.key}</span>
      </Term>
    );
  if ('when' in part)
    return (
      <Term label={label}>
        {momentText(part.when, zone)}
        {rollingName(part.when) && <small>{t('search.rolls')}</small>}
      </Term>
    );
  return (
    <Term label={label} warning={of.unknown.includes(`${part.type}:${part.value}`) && t('search.unknown')}>
      {part.value}
    </Term>
  );
}

/** How a query is read. With `onChange`, it also offers to search the words by meaning. */
export function QueryReading({ text, onChange }: { text: string; onChange?: (text: string) => void }) {
  const { t } = useTranslation();
  const query = useDeferredValue(text.trim());
  const explanation = useCall('explainQuery', query ? { query } : null).data;
  if (!query) return null;
  return (
    <div className="query-reading" role="group" aria-label={t('search.reading')}>
      <div>{explanation && <Part part={explanation.reading} of={explanation} />}</div>
      {onChange && byMeaning(query).includes('related:') && !query.includes('related:') && (
        <Button variant="quiet" icon={Sparkles} onPress={() => onChange(byMeaning(query))}>
          {t('search.byMeaning')}
        </Button>
      )}
    </div>
  );
}
