import { Download } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { DATA_FORMATS } from '../../shared/reports';
import { MenuButton } from '../common/MenuButton';
import { formatName, useExport } from '../reports/use-export';

interface Props {
  query: string;
  /** The selected rows, if there are any. Only they are written then. */
  keys?: number[];
  isDisabled: boolean;
}

export function ExportMenu({ query, keys, isDisabled }: Props) {
  const { t } = useTranslation();
  const save = useExport();
  // A selected row is written even if it has stopped matching the query.
  const wanted = keys?.length ? { keys } : { query };
  return (
    <MenuButton
      icon={Download}
      isDisabled={isDisabled}
      heading={wanted.keys ? t('export.selected', { count: wanted.keys.length }) : t('export.these')}
      items={DATA_FORMATS.map((format) => [formatName(format), () => save({ format, ...wanted })])}
    >
      {t('export.action')}
    </MenuButton>
  );
}
