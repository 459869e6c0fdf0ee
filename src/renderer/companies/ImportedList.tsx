import { Pencil } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { clashAnswer, type ClashAnswer, type Company, type ImportedCompany } from '../../shared/companies';
import { Button } from '../common/Button';
import { Dialog } from '../common/Dialog';
import { count } from '../common/format';
import { api, useAction, useCall } from '../common/service';
import { CompanyDialog } from './CompanyDialog';
import { OfferedName } from './OfferedName';
import { useStoryCounts } from './use-story-counts';

const PAGE = 200;

/** Each row of an imported list with its stories. Those that need an answer, have no story or lack a name come first. */
export function ImportedList({ imported, onClose }: { imported: ImportedCompany[]; onClose: () => void }) {
  const { t } = useTranslation();
  const [rows, setRows] = useState(imported);
  const [most, setMost] = useState(PAGE);
  const [editing, setEditing] = useState<Company>();
  const counts = useStoryCounts();
  const companies = useCall('companies', {}).data;
  const offers = useCall('offeredNames', {}).data;
  const offeredFor = new Set<string | null>(offers?.map(({ listedAs }) => listedAs));
  const backlog = useCall('backlog', {}).data;
  const isCounting = !counts || backlog?.articles !== 0;
  const storiesOf = ({ listedAs }: ImportedCompany) => (listedAs === null ? -1 : (counts?.get(listedAs) ?? 0));
  const answer = useAction(async ([row, onClash]: [ImportedCompany, ClashAnswer]) => {
    const { name, aliases, tickers, clash } = row;
    await api.saveCompany({ name, aliases, tickers, onClash });
    setRows((old) =>
      old.map((own) => (own === row ? { ...row, listedAs: onClash === 'merge' ? clash : name, clash: null } : own)),
    );
  });

  const unmatched = rows.filter((row) => storiesOf(row) === 0).length;
  const rank = (row: ImportedCompany) => Math.min(offeredFor.has(row.listedAs) ? 1 : 2, 2 * storiesOf(row));
  const sorted = rows.toSorted((a, b) => rank(a) - rank(b));
  return (
    <Dialog
      title={t('watchlist.imported', { count: rows.length })}
      size="wide"
      actions={
        <Button variant="primary" onPress={onClose}>
          {t('watchlist.done')}
        </Button>
      }
      onClose={onClose}
    >
      <p role="status" className={unmatched > 0 && !isCounting ? 'note' : 'hint'}>
        {isCounting
          ? t('watchlist.counting')
          : unmatched > 0
            ? t('watchlist.unmatched', { count: unmatched })
            : t('watchlist.allMatched')}
      </p>
      <div className="imported-list" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <th>{t('palette.company')}</th>
              <th>{t('watchlist.tickers')}</th>
              <th className="number">{t('watchlist.stories')}</th>
            </tr>
          </thead>
          <tbody>
            {sorted.slice(0, most).map((row, i) => (
              <tr key={i}>
                <td>
                  {row.name}
                  {row.clash && <p className="hint">{t('watchlist.clash', { name: row.clash })}</p>}
                  {row.listedAs && row.listedAs !== row.name && (
                    <p className="hint">{t('watchlist.listedAs', { name: row.listedAs })}</p>
                  )}
                  {offeredFor.has(row.listedAs) && (
                    <OfferedName company={companies?.find(({ name }) => name === row.listedAs)} offers={offers} />
                  )}
                </td>
                <td>{row.tickers.join(', ')}</td>
                <td className="number">
                  {row.clash ? (
                    clashAnswer.options.map((own) => (
                      <Button key={own} onPress={() => answer([row, own])}>
                        {t(`watchlist.${own}`, { name: row.clash })}
                      </Button>
                    ))
                  ) : storiesOf(row) > 0 ? (
                    count(storiesOf(row))
                  ) : isCounting ? (
                    '…'
                  ) : (
                    <>
                      <span className="badge warn">{t('watchlist.noMatch')}</span>
                      <Button
                        variant="quiet"
                        icon={Pencil}
                        aria-label={t('edit', { name: row.name })}
                        onPress={() => setEditing(companies?.find(({ name }) => name === row.listedAs))}
                      />
                    </>
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
        {rows.length > most && <Button onPress={() => setMost(most + PAGE)}>{t('showMore')}</Button>}
      </div>
      {editing && <CompanyDialog company={editing} onClose={() => setEditing(undefined)} />}
    </Dialog>
  );
}
