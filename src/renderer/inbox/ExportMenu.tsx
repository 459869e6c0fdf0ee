import { Download } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { DATA_FORMATS } from '../../shared/reports';
import { MenuButton } from '../common/MenuButton';
import { formatName, useExport } from '../reports/use-export';

export function ExportMenu({ query, isDisabled }: { query: string; isDisabled: boolean }) {
  const { t } = useTranslation();
  const save = useExport();
  return (
    <MenuButton
      icon={Download}
      isDisabled={isDisabled}
      heading={t('export.these')}
      items={DATA_FORMATS.map((format) => [formatName(format), () => save({ format, query })])}
    >
      {t('export.action')}
    </MenuButton>
  );
}
