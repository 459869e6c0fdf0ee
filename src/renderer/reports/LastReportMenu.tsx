import { History } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { LastReport } from '../../shared/reports';
import { moment } from '../common/format';
import { MenuButton } from '../common/MenuButton';
import { useCall } from '../common/service';

const NAME_CHARACTERS = 40;

const shortened = (name: string) => (name.length > NAME_CHARACTERS ? `${name.slice(0, NAME_CHARACTERS)}…` : name);

/** Lists the reports that can be written again. It is not there until one has been written. */
export function LastReportMenu({ onChoose }: { onChoose: (last: LastReport) => void }) {
  const { t } = useTranslation();
  const reports = useCall('lastReports', {}).data ?? [];
  if (reports.length === 0) return null;
  const labelOf = ({ saved, setup, writtenAt, stories }: LastReport) =>
    [
      shortened(saved ?? (setup.title || setup.query || t('lists.all'))),
      moment(writtenAt),
      t('inbox.count', { count: stories }),
    ].join(' · ');
  return (
    <MenuButton
      icon={History}
      heading={t('reports.againHeading')}
      items={reports.map((last) => [labelOf(last), () => onChoose(last)])}
    >
      {t('reports.again')}
    </MenuButton>
  );
}
