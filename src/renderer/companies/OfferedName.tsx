import { useTranslation } from 'react-i18next';
import type { Company, OfferedName as Offer } from '../../shared/companies';
import { change } from '../common/changes';
import { api } from '../common/service';

/** The best of the names that the news has for a company and the watchlist lacks. */
export function OfferedName({ company, offers = [] }: { company?: Company; offers?: Offer[] }) {
  const { t } = useTranslation();
  const offer = offers.find((own) => own.company === company?.id && !company.aliases.includes(own.name));
  if (!company || !offer) return null;
  const { id, name, aliases, tickers } = company;
  return (
    <p className="hint offered-name">
      {t('watchlist.offered', { name: offer.name, count: offer.stories })}{' '}
      <button
        className="link"
        onClick={() => change(() => api.saveCompany({ id, name, aliases: [...aliases, offer.name], tickers }))}
      >
        {t('watchlist.addOffered')}
      </button>
    </p>
  );
}
