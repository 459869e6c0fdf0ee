import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Company } from '../../shared/companies';
import { useNavigation } from '../app/navigation';
import { Button } from '../common/Button';
import { CardHeader } from '../common/CardHeader';
import { count } from '../common/format';
import { api } from '../common/service';
import { LISTS } from '../inbox/filter';
import { RowTools } from '../tags/RowTools';
import { useStoryCounts } from './use-story-counts';

const FIRST_SHOWN = 20;
const MORE_SHOWN = 200;

/** Those with most to read come first. */
export function CompanyList({ companies, onEdit }: { companies: Company[]; onEdit: (company: Company) => void }) {
  const { t } = useTranslation();
  const { go } = useNavigation();
  const [most, setMost] = useState(FIRST_SHOWN);
  const [stories, unread] = [useStoryCounts(), useStoryCounts(LISTS.unread)];
  const ahead = (counts: typeof stories, a: Company, b: Company) =>
    (counts?.get(b.name) ?? 0) - (counts?.get(a.name) ?? 0);
  const sorted = companies.toSorted((a, b) => ahead(unread, a, b) || ahead(stories, a, b));
  if (companies.length === 0) return null;
  return (
    <section className="card company-table">
      <CardHeader title={t('watchlist.count', { count: companies.length })} hint={t('watchlist.hint')} />
      <table>
        <thead>
          <tr>
            <th>{t('palette.company')}</th>
            <th>{t('watchlist.tickers')}</th>
            <th>{t('watchlist.aliases')}</th>
            <th className="number">{t('states.unread')}</th>
            <th className="number">{t('watchlist.stories')}</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {sorted.slice(0, most).map((company) => {
            const { id, name, aliases, tickers } = company;
            return (
              <tr key={id}>
                <td>
                  <button className="link" onClick={() => go({ company: id })}>
                    {name}
                  </button>
                </td>
                <td>{tickers.join(', ')}</td>
                <td>{aliases.join(t('comma'))}</td>
                <td className="number">{unread?.has(name) && <b>{count(unread.get(name)!)}</b>}</td>
                <td className="number">{stories ? count(stories.get(name) ?? 0) : '…'}</td>
                <RowTools name={name} onEdit={() => onEdit(company)} remove={() => api.deleteCompany({ id })} />
              </tr>
            );
          })}
        </tbody>
      </table>
      {companies.length > most && <Button onPress={() => setMost(most + MORE_SHOWN)}>{t('showMore')}</Button>}
    </section>
  );
}
