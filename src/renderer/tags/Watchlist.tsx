import { FileUp, Plus } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Company } from '../../shared/companies';
import { termFor } from '../../shared/query/compose';
import { useNavigation } from '../app/navigation';
import { Button } from '../common/Button';
import { offerUndo } from '../common/changes';
import { Field } from '../common/fields';
import { count } from '../common/format';
import { FormDialog, type Fields } from '../common/FormDialog';
import { api, useAction, useCall } from '../common/service';
import { EVERYTHING } from '../inbox/filter';
import { RowTools } from './RowTools';

const listIn = (text = '') =>
  text
    .split(/[;；、]|[,，](?! ?(?:Inc|Ltd))/)
    .map((part) => part.trim())
    .filter(Boolean);

function CompanyDialog({ company, onClose }: { company: Partial<Company>; onClose: () => void }) {
  const { t } = useTranslation();
  const save = ({ name = '', aliases, tickers }: Fields) =>
    api.saveCompany({ id: company.id, name, aliases: listIn(aliases), tickers: listIn(tickers) });
  return (
    <FormDialog title={company.name ?? t('watchlist.add')} onSubmit={save} onClose={onClose}>
      <Field label={t('name')}>
        <input name="name" defaultValue={company.name} required autoFocus />
      </Field>
      <Field label={t('watchlist.aliases')} hint={t('watchlist.listHint')}>
        <input name="aliases" defaultValue={company.aliases?.join(', ')} />
      </Field>
      <Field label={t('watchlist.tickers')} hint={t('watchlist.tickerHint')}>
        <input name="tickers" defaultValue={company.tickers?.join(', ')} />
      </Field>
    </FormDialog>
  );
}

export function Watchlist() {
  const { t } = useTranslation();
  const { show } = useNavigation();
  const companies = useCall('companies', {}).data ?? [];
  const tallies = useCall('tallies', { query: '' }).data;
  const stories = new Map(tallies?.companies);
  const [editing, setEditing] = useState<Partial<Company>>();
  const importList = useAction(async () => {
    for (const file of await api.chooseFiles({ kind: 'any' }))
      offerUndo(t('watchlist.imported', { count: (await api.importCompanies({ file })).companies }));
  });
  return (
    <section className="card">
      <header>
        <p className="hint">{t('watchlist.hint')}</p>
        <Button icon={FileUp} onPress={() => importList()}>
          {t('import.action')}
        </Button>
        <Button variant="primary" icon={Plus} onPress={() => setEditing({})}>
          {t('watchlist.add')}
        </Button>
      </header>
      {companies.length > 0 && (
        <table>
          <thead>
            <tr>
              <th>{t('palette.company')}</th>
              <th>{t('watchlist.aliases')}</th>
              <th>{t('watchlist.tickers')}</th>
              <th className="number">{t('tags.stories')}</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {companies.map((company) => (
              <tr key={company.id}>
                <td>
                  <button
                    className="link"
                    onClick={() => show({ ...EVERYTHING, company: termFor('company', company.name) })}
                  >
                    {company.name}
                  </button>
                </td>
                <td>{company.aliases.join(', ')}</td>
                <td>{company.tickers.join(', ')}</td>
                <td className="number">{tallies ? count(stories.get(company.name) ?? 0) : '…'}</td>
                <RowTools
                  name={company.name}
                  onEdit={() => setEditing(company)}
                  remove={() => api.deleteCompany({ id: company.id })}
                />
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {editing && <CompanyDialog company={editing} onClose={() => setEditing(undefined)} />}
    </section>
  );
}
