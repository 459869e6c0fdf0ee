import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { MEGABYTE } from '../../shared/limits';
import type { Backup } from '../../shared/upkeep';
import { reloadWithinVisit } from '../app/visits';
import { Button } from '../common/Button';
import { moment } from '../common/format';
import { FormDialog } from '../common/FormDialog';
import { api, useCall } from '../common/service';

export function BackupTable() {
  const { t } = useTranslation();
  const backups = useCall('backups', {}, { quiet: true }).data ?? [];
  const [asked, setAsked] = useState<Backup>();
  if (backups.length === 0) return null;
  return (
    <>
      <table className="backups" aria-label={t('backups.title')}>
        <tbody>
          {backups.map((backup) => (
            <tr key={backup.name}>
              <td>{moment(backup.createdAt)}</td>
              <td>{t(`backups.reasons.${backup.reason}`)}</td>
              <td className="number">{t('backups.size', { megabytes: Math.ceil(backup.bytes / MEGABYTE) })}</td>
              <td className="narrow">
                <Button onPress={() => setAsked(backup)}>{t('backups.restore')}</Button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {asked && (
        <FormDialog
          title={t('backups.restoreTitle', { when: moment(asked.createdAt) })}
          submit={t('backups.restore')}
          onSubmit={() =>
            api
              .restoreBackup({ name: asked.name })
              .then(() => reloadWithinVisit(t('backups.restored', { when: moment(asked.createdAt) })))
          }
          onClose={() => setAsked(undefined)}
        >
          <p>{t('backups.restoreText')}</p>
        </FormDialog>
      )}
    </>
  );
}
