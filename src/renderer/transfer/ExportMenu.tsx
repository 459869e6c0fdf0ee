import { Download } from 'lucide-react';
import { Header, Menu, MenuItem, MenuSection, MenuTrigger, Popover } from 'react-aria-components';
import { useTranslation } from 'react-i18next';
import { Button } from '../common/Button';
import { notify } from '../common/notices';
import { api, useAction } from '../common/service';

const FORMATS = [
  ['csv', 'csv'],
  ['jsonl', 'jsonLines'],
  ['csv.gz', 'csvGzipped'],
  ['jsonl.gz', 'jsonLinesGzipped'],
] as const;

export function ExportMenu({ query, articles }: { query: string; articles: number }) {
  const { t } = useTranslation();
  const save = useAction(async (format: (typeof FORMATS)[number][0]) => {
    const file = await api.chooseExportFile({ format });
    if (!file) return;
    const written = await api.exportArticles({ query, file });
    notify('success', t('export.done', { count: written.articles, file }));
  });
  return (
    <MenuTrigger>
      <Button icon={Download} isDisabled={articles === 0}>
        {t('export.action')}
      </Button>
      <Popover className="popover" placement="bottom end">
        <Menu>
          <MenuSection>
            <Header>{t('export.these', { count: articles })}</Header>
            {FORMATS.map(([format, label]) => (
              <MenuItem key={format} onAction={() => save(format)}>
                {t(`export.${label}`)}
              </MenuItem>
            ))}
          </MenuSection>
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}
