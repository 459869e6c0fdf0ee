import { t } from 'i18next';
import type { Api } from '../../shared/contract';
import type { Format } from '../../shared/reports';
import { notify } from '../common/notices';
import { api, inTurn, useAction } from '../common/service';

export const formatName = (format: Format) =>
  format === 'csv.gz'
    ? t('formats.csvGzipped')
    : format === 'jsonl.gz'
      ? t('formats.jsonlGzipped')
      : t(`formats.${format}`);

/** Asks where, and writes a briefing or a data file. */
export const useExport = (onWritten?: (format: Format) => void) =>
  useAction(async ({ format, ...request }: Parameters<Api['previewReport']>[0] & { format: Format }) => {
    const file = await api.chooseExportFile({ format, name: request.title || request.saved || 'Tagwire' });
    if (!file) return;
    // Whatever the last keys changed belongs in it.
    await inTurn('changes', async () => {});
    const { articles } = await api.exportArticles({ file, ...request });
    onWritten?.(format);
    notify('success', t('export.done', { count: articles, file }));
  });
