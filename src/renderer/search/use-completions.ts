import { useTranslation } from 'react-i18next';
import { FIELD_NAME, fieldNamed } from '../../shared/query/chinese-names';
import { termFor } from '../../shared/query/compose';
import { STATES, TOKEN } from '../../shared/query/parse';
import { useCall } from '../common/service';
import { BY_PINYIN, useNameRank } from './use-name-rank';

const MOST_SHOWN = 8;
/** An empty box offers these, to show what a query can do. */
const EXAMPLES = {
  exact: '"rate cut"',
  not: 'opec NOT saudi',
  prefix: 'refin*',
  near: 'china NEAR/5 tariff',
  title: 'title:',
  tag: 'tag:',
  company: 'company:',
  after: 'after:',
  related: 'related:',
} as const;
const SPANS = ['today', 'yesterday', '12h', '3d', '14d'];
const OPENED_FIELD = new RegExp(`^(${FIELD_NAME})[:：]$`, 'i');

export interface Completion {
  label: string;
  hint: string;
  /** The box's text and caret once it is chosen. */
  text: string;
  caret: number;
  isByPinyin?: boolean;
}

interface Candidate {
  field: string;
  names: string[];
  term: string;
  hint: string;
}

/** What the term before the caret may be the start of. */
export function useCompletions(text: string, caret: number | undefined): Completion[] {
  const { t } = useTranslation();
  const isOpen = caret !== undefined;
  const tags = useCall('tags', isOpen ? {} : null).data ?? [];
  const companies = useCall('companies', isOpen ? {} : null).data ?? [];
  const { sources = [], folders = [] } = useCall('tallies', isOpen ? { query: '' } : null).data ?? {};
  const rank = useNameRank(isOpen);
  if (!isOpen) return [];
  if (text === '')
    return (Object.keys(EXAMPLES) as (keyof typeof EXAMPLES)[]).map((name) => {
      const label = EXAMPLES[name];
      return { label, hint: t(`search.examples.${name}`), text: label, caret: label.length };
    });

  const token = [...text.matchAll(TOKEN)].find(({ index, 0: whole }) => index + whole.length === caret);
  if (!token || token[1]) return [];
  const [, , minus = '', named, quoted, bare = ''] = token;
  const opened = OPENED_FIELD.exec(bare)?.[1];
  const [field, typed] = [fieldNamed(named ?? opened), opened ? '' : (quoted ?? bare)];
  if (!field && (quoted !== undefined || /^(\w|OR|AND|NOT|NEAR)$/.test(typed))) return [];

  const naming = (own: Parameters<typeof termFor>[0], hint: string, names: string[]): Candidate => ({
    field: own,
    names,
    term: termFor(own, names[0]!),
    hint,
  });
  const candidates: Candidate[] = [
    ...tags.map(({ name }) => naming(field === 'confirmed' ? field : 'tag', t('search.fields.tag'), [name])),
    ...companies.map(({ name, aliases, tickers }) =>
      naming('company', tickers[0] ?? t('search.fields.company'), [name, ...aliases, ...tickers]),
    ),
    ...sources.map(([name]) => naming(field === 'source' ? field : 'from', t('search.fields.from'), [name])),
    ...folders.map(([name]) => naming('folder', t('search.fields.folder'), [name])),
    ...(field === 'is'
      ? STATES.map((state) => ({ field, names: [state], term: `is:${state}`, hint: t(`states.${state}`) }))
      : []),
    ...(field === 'after' ? SPANS.map((when) => ({ field, names: [when], term: `after:${when}`, hint: '' })) : []),
  ];
  return candidates
    .filter((candidate) => !field || candidate.field === field)
    .map((candidate) => ({ ...candidate, order: typed ? rank(candidate.names, typed) : 0 }))
    .filter(({ order, term }) => order < Infinity && minus + term !== token[0])
    .sort((a, b) => a.order - b.order)
    .slice(0, MOST_SHOWN)
    .map(({ term, hint, order }) => {
      const opening = `${text.slice(0, token.index)}${minus}${term} `;
      return {
        label: term,
        hint,
        text: opening + text.slice(caret).trimStart(),
        caret: opening.length,
        isByPinyin: order === BY_PINYIN,
      };
    });
}
