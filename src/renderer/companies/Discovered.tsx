import { Plus } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { CompanyNames, DiscoveredCompany } from '../../shared/companies';
import { quote } from '../../shared/query/compose';
import { useNavigation } from '../app/navigation';
import { Button } from '../common/Button';
import { CardHeader } from '../common/CardHeader';
import { change, offerUndo } from '../common/changes';
import { count, languageOf } from '../common/format';
import { api } from '../common/service';
import { EVERYTHING } from '../inbox/filter';

const FIRST_SHOWN = 12;
const MORE_SHOWN = 50;

export function AddButton({ company: { name, aliases, tickers } }: { company: CompanyNames }) {
  const { t } = useTranslation();
  const add = () =>
    change(() => api.saveCompany({ name, aliases, tickers }).then(() => offerUndo(t('watchlist.added', { name }))));
  return <Button variant="quiet" icon={Plus} aria-label={t('watchlist.addNamed', { name })} onPress={add} />;
}

export function Discovered({ companies }: { companies: DiscoveredCompany[] }) {
  const { t } = useTranslation();
  const { show } = useNavigation();
  const [most, setMost] = useState(FIRST_SHOWN);
  if (companies.length === 0) return null;
  return (
    <section className="card company-table">
      <CardHeader title={t('watchlist.discovered')} hint={t('watchlist.discoveredHint')} />
      <table>
        <thead>
          <tr>
            <th>{t('palette.company')}</th>
            <th>{t('watchlist.tickers')}</th>
            <th>{t('watchlist.latest')}</th>
            <th className="number">{t('watchlist.stories')}</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {companies.slice(0, most).map((company) => (
            <tr key={company.name}>
              <td className="nowrap">
                <button className="link" onClick={() => show({ ...EVERYTHING, text: quote(company.name) })}>
                  {company.name}
                </button>
              </td>
              <td className="nowrap">{company.tickers.slice(0, 2).join(', ')}</td>
              <td className="headline clipped hint" lang={languageOf(company.headline)}>
                {company.headline}
              </td>
              <td className="number">{count(company.stories)}</td>
              <td className="number narrow">
                <AddButton company={company} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {companies.length > most && <Button onPress={() => setMost(most + MORE_SHOWN)}>{t('showMore')}</Button>}
    </section>
  );
}
