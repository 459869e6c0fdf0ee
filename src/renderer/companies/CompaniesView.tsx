import { Building2, FileUp, Plus } from 'lucide-react';
import { useDeferredValue, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Company, CompanyNames, ImportedCompany } from '../../shared/companies';
import { useNavigation } from '../app/navigation';
import { Button } from '../common/Button';
import { EmptyState } from '../common/EmptyState';
import { api, useAction, useCall } from '../common/service';
import { useNameRank } from '../search/use-name-rank';
import { CompanyDialog } from './CompanyDialog';
import { CompanyList } from './CompanyList';
import { CompanyPage } from './CompanyPage';
import { Discovered } from './Discovered';
import { ImportedList } from './ImportedList';
import './companies.css';

function Watchlist({ companies }: { companies: Company[] }) {
  const { t } = useTranslation();
  const discovered = useCall('discoverCompanies', {}).data ?? [];
  const [editing, setEditing] = useState<Partial<Company>>();
  const [imported, setImported] = useState<ImportedCompany[]>();
  const [typed, setTyped] = useState('');
  const sought = useDeferredValue(typed.trim());
  const rank = useNameRank(sought !== '');
  const fits = ({ name, aliases, tickers }: CompanyNames) =>
    !sought || rank([name, ...aliases, ...tickers], sought) < Infinity;
  const [listed, offered] = [companies.filter(fits), discovered.filter(fits)];
  const importLists = useAction(async () => {
    const rows: ImportedCompany[][] = [];
    for (const file of await api.chooseFiles({ kind: 'any' })) rows.push((await api.importCompanies({ file })).rows);
    if (rows.length > 0) setImported(rows.flat());
  });

  return (
    <div className="page">
      <header className="page-head">
        <h1>{t('watchlist.title')}</h1>
        <input
          type="search"
          className="find-company"
          aria-label={t('watchlist.find')}
          placeholder={t('watchlist.find')}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <Button icon={FileUp} onPress={() => importLists()}>
          {t('watchlist.import')}
        </Button>
        <Button variant="primary" icon={Plus} onPress={() => setEditing({ name: listed.length === 0 ? sought : '' })}>
          {t('watchlist.add')}
        </Button>
      </header>
      {companies.length === 0 && !sought && (
        <section className="card">
          <EmptyState icon={Building2} title={t('watchlist.empty')} text={t('watchlist.emptyHint')} />
        </section>
      )}
      {sought && listed.length + offered.length === 0 && <p className="hint">{t('picker.none')}</p>}
      <CompanyList companies={listed} onEdit={setEditing} />
      <Discovered companies={offered} />
      {editing && <CompanyDialog company={editing} onClose={() => setEditing(undefined)} />}
      {imported && <ImportedList imported={imported} onClose={() => setImported(undefined)} />}
    </div>
  );
}

export function CompaniesView() {
  const { place } = useNavigation();
  const companies = useCall('companies', {}).data;
  if (!companies) return <div className="page" />;
  const company = companies.find(({ id }) => id === place.company);
  return company ? (
    <CompanyPage key={company.id} company={company} companies={companies} />
  ) : (
    <Watchlist companies={companies} />
  );
}
