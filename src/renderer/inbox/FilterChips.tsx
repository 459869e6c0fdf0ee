import { ChevronDown, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Dialog, DialogTrigger, Popover } from 'react-aria-components';
import { useTranslation } from 'react-i18next';
import { foldText } from '../../shared/fold-text';
import { termFor } from '../../shared/query/compose';
import { parseQuery } from '../../shared/query/parse';
import { useNavigation } from '../app/navigation';
import { Button } from '../common/Button';
import { Check, Field, Switch } from '../common/fields';
import { wallClock } from '../common/format';
import { useCall } from '../common/service';
import { rollingName } from '../search/when';
import type { Filter } from './filter';
import { FindField } from '../common/FindField';

const STATES = [
  'new',
  'unread',
  'read',
  'unreviewed',
  'reviewed',
  'suggested',
  'untagged',
  'noted',
  'updated',
  'watched',
  'archived',
] as const;
const CONFIDENCES = { high: 'confidence:>90', middle: 'confidence:70-90', low: 'confidence:<70' };
/** These roll, also in a view that is saved from them. */
const RECENT = ['today', '24h', '3d', '7d', '30d'];
const MOST_LISTED = 200;

function Chip({
  name,
  value,
  onClear,
  children,
}: {
  name: string;
  value: string;
  onClear: () => void;
  children?: (close: () => void) => ReactNode;
}) {
  const { t } = useTranslation();
  return (
    <span className={value ? 'filter-chip set' : 'filter-chip'}>
      <DialogTrigger>
        <Button variant="quiet" isDisabled={!children} aria-label={value ? `${name}: ${value}` : name}>
          <span>{value || name}</span>
          {!value && <ChevronDown size={13} aria-hidden />}
        </Button>
        <Popover className="popover" placement="bottom start">
          <Dialog aria-label={name} className="chip-panel">
            {({ close }) => children?.(close)}
          </Dialog>
        </Popover>
      </DialogTrigger>
      {value && <Button variant="quiet" icon={X} aria-label={t('filters.clear', { name })} onPress={onClear} />}
    </span>
  );
}

function TagChoices({
  filter: { tags, tagMode },
  narrow,
}: {
  filter: Filter;
  narrow: (change: Partial<Filter>) => void;
}) {
  const { t } = useTranslation();
  const [sought, setSought] = useState('');
  const names =
    useCall('tags', {})
      .data?.map(({ name }) => name)
      .filter((name) => foldText(name).includes(foldText(sought.trim()))) ?? [];
  return (
    <>
      <Switch
        label={t('filters.tagMode')}
        options={(['any', 'all', 'none'] as const).map((mode) => [mode, t(`filters.${mode}Of`)])}
        value={tagMode}
        onChange={(mode) => narrow({ tagMode: mode })}
      />
      <FindField autoFocus value={sought} onChange={setSought} />
      <div className="choices">
        {names.slice(0, MOST_LISTED).map((name) => (
          <Check
            key={name}
            label={name}
            checked={tags.includes(name)}
            onChange={({ target }) =>
              narrow({ tags: target.checked ? [...tags, name] : tags.filter((tag) => tag !== name) })
            }
          />
        ))}
      </div>
    </>
  );
}

function nameIn(term: string): string {
  const parsed = parseQuery(term);
  return 'value' in parsed ? parsed.value : '';
}

export function FilterChips({ children }: { children: ReactNode }) {
  const { t } = useTranslation();
  const {
    place: { filter },
    go,
  } = useNavigation();
  const sources = useCall('tallies', { query: filter.base }).data?.sources ?? [];
  const narrow = (change: Partial<Filter>) => go({ filter: { ...filter, ...change } });
  const { tags, tagMode, from, to } = filter;
  const day = (iso: string) =>
    rollingName(iso) ?? (iso && wallClock(`${iso}T00:00:00`, { month: 'short', day: 'numeric' }));

  const choices = (options: (readonly [Partial<Filter>, string])[], close: () => void) => (
    <div className="choices">
      {options.map(([change, label]) => (
        <button key={label} onClick={() => (narrow(change), close())}>
          {label}
        </button>
      ))}
    </div>
  );
  const oneOf = (part: 'source' | 'state' | 'confidence', options: (readonly [string, string])[]) => (
    <Chip
      name={t(`filters.${part}`)}
      value={options.find(([term]) => term === filter[part])?.[1] ?? nameIn(filter[part])}
      onClear={() => narrow({ [part]: '' })}
    >
      {(close) =>
        choices(
          options.slice(0, MOST_LISTED).map(([term, label]) => [{ [part]: term }, label]),
          close,
        )
      }
    </Chip>
  );
  const mode = tags.length > 1 || tagMode === 'none' ? `${t(`filters.${tagMode}Of`)}: ` : '';

  return (
    <div className="filter-chips">
      <Chip
        name={t('views.tags')}
        value={tags.length > 0 ? mode + tags.join(t('comma')) : ''}
        onClear={() => narrow({ tags: [] })}
      >
        {() => <TagChoices filter={filter} narrow={narrow} />}
      </Chip>
      {oneOf(
        'source',
        sources.map(([name]) => [termFor('from', name), name]),
      )}
      <Chip
        name={t('filters.date')}
        value={(!to && rollingName(from)) || ((from || to) && `${day(from)} – ${day(to)}`)}
        onClear={() => narrow({ from: '', to: '' })}
      >
        {(close) => (
          <>
            {choices(
              RECENT.map((when) => [{ from: when, to: '' }, rollingName(when)!]),
              close,
            )}
            {(['from', 'to'] as const).map((end) => (
              <Field key={end} label={t(`filters.${end}`)}>
                <input
                  type="date"
                  max="9998-12-31"
                  value={rollingName(filter[end]) ? '' : filter[end]}
                  onChange={({ target }) => narrow({ [end]: target.value })}
                />
              </Field>
            ))}
          </>
        )}
      </Chip>
      {oneOf(
        'state',
        STATES.map((state) => [`is:${state}`, t(`states.${state}`)]),
      )}
      {oneOf(
        'confidence',
        (['high', 'middle', 'low'] as const).map((level) => [CONFIDENCES[level], t(`confidences.${level}`)]),
      )}
      {filter.company && (
        <Chip name={t('palette.company')} value={nameIn(filter.company)} onClear={() => narrow({ company: '' })} />
      )}
      {children}
    </div>
  );
}
