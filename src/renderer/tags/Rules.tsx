import { Plus } from 'lucide-react';
import { useDeferredValue, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { RULE_MARKS, type Rule, type RuleMark } from '../../shared/triage';
import { useNavigation } from '../app/navigation';
import { Chip } from '../article/Chips';
import { Button } from '../common/Button';
import { Field, Select } from '../common/fields';
import { count } from '../common/format';
import { FormDialog } from '../common/FormDialog';
import { api, useCall } from '../common/service';
import { EVERYTHING } from '../inbox/filter';
import { QueryReading } from '../search/QueryReading';
import { RowTools } from './RowTools';

const EXAMPLES = 4;

function RuleDialog({ rule, onClose }: { rule: Partial<Rule>; onClose: () => void }) {
  const { t } = useTranslation();
  const [typed, setTyped] = useState(rule.query ?? '');
  const [effect, setEffect] = useState<RuleMark | 'suggest'>(rule.mark ?? 'suggest');
  const query = useDeferredValue(typed).trim();
  const tags = useCall('tags', {}).data ?? [];
  const [stories] = useCall('counts', query ? { queries: [query] } : null).data ?? [];
  const keys = useCall('stories', query ? { query, limit: EXAMPLES } : null).data;
  const examples = useCall('articles', keys ? { keys } : null).data;
  return (
    <FormDialog
      title={t(rule.id ? 'rules.edit' : 'rules.create')}
      onSubmit={({ tag }) =>
        api.saveRule({ id: rule.id, tag, mark: effect === 'suggest' ? undefined : effect, query: typed })
      }
      onClose={onClose}
    >
      <Field label={t('rules.when')} hint={t('rules.queryHint')}>
        <input value={typed} onChange={({ target }) => setTyped(target.value)} required autoFocus />
      </Field>
      <QueryReading text={query} />
      <div className="pair">
        <Field label={t('rules.effect')} hint={t(`rules.effectHints.${effect}`)}>
          <Select
            options={(['suggest', ...RULE_MARKS] as const).map((own) => [own, t(`rules.effects.${own}`)])}
            value={effect}
            onChange={setEffect}
          />
        </Field>
        {effect === 'suggest' && (
          <Field label={t('tags.tag')}>
            <input name="tag" list="tags" defaultValue={rule.tag} required />
          </Field>
        )}
      </div>
      <datalist id="tags">
        {tags.map(({ name }) => (
          <option key={name}>{name}</option>
        ))}
      </datalist>
      <div className="matches">
        <b>{stories !== undefined && t('rules.matches', { count: stories })}</b>
        {examples?.map(({ key, title, body }) => (
          <p key={key} className="hint clipped">
            {title || body.slice(0, 200)}
          </p>
        ))}
      </div>
    </FormDialog>
  );
}

export function Rules() {
  const { t } = useTranslation();
  const { show } = useNavigation();
  const rules = useCall('rules', {}).data ?? [];
  const counts = useCall('counts', { queries: rules.slice(0, 500).map(({ query }) => query) }).data;
  const [editing, setEditing] = useState<Partial<Rule>>();
  return (
    <section className="card">
      <header>
        <p className="hint">{t('rules.hint')}</p>
        <Button variant="primary" icon={Plus} onPress={() => setEditing({})}>
          {t('rules.create')}
        </Button>
      </header>
      {rules.length > 0 && (
        <table>
          <thead>
            <tr>
              <th>{t('rules.when')}</th>
              <th>{t('rules.effect')}</th>
              <th className="number">{t('tags.stories')}</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {rules.map((rule, i) => (
              <tr key={rule.id}>
                <td>
                  <code>{rule.query}</code>
                </td>
                <td>
                  {rule.mark ? t(`rules.effects.${rule.mark}`) : <Chip tag={{ name: rule.tag!, state: 'confirmed' }} />}
                </td>
                <td className="number">
                  <button className="link" onClick={() => show({ ...EVERYTHING, text: rule.query })}>
                    {counts?.[i] === undefined ? '…' : count(counts[i])}
                  </button>
                </td>
                <RowTools
                  name={rule.query}
                  onEdit={() => setEditing(rule)}
                  remove={() => api.deleteRule({ id: rule.id })}
                />
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {editing && <RuleDialog rule={editing} onClose={() => setEditing(undefined)} />}
    </section>
  );
}
