import { createContext, use, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { DATE_ORDERS, type DateOrder } from '../../shared/articles';
import type { ImportResult } from '../../shared/contract';
import type { Message } from '../../shared/messages';
import { messageOf } from '../../shared/problem';
import { Button } from '../common/Button';
import { Dialog } from '../common/Dialog';
import { notify } from '../common/notices';
import { api, useAction } from '../common/service';
import { translateMessage } from '../locales';

const MOST_SKIPPED_SHOWN = 200;

const StartImport = createContext(() => {});

/** Asks for files and imports them. */
export const useImport = () => use(StartImport);

/** Above the views, so that an import's questions and results appear wherever the analyst has gone. */
export function ImportProvider({ children }: { children: ReactNode }) {
  const { t } = useTranslation();
  const [partial, setPartial] = useState<ImportResult>();
  const [question, setQuestion] = useState<{ files: string[]; message: Message }>();

  const summaryOf = ({ added, updated, unchanged, tagged, unusedColumns }: ImportResult) =>
    t('import.summary', { added, updated, unchanged }) +
    (tagged > 0 ? t('import.tagged', { count: tagged }) : '') +
    (unusedColumns.length > 0 ? t('import.unused', { columns: unusedColumns.join(', ') }) : '');

  const run = useAction(async ({ files, dateOrder }: { files: string[]; dateOrder?: DateOrder }) => {
    setQuestion(undefined);
    try {
      const result = await api.importFiles({ files, dateOrder });
      if (result.skipped.length > 0) setPartial(result);
      else notify('success', summaryOf(result));
      for (const note of result.notes) notify('error', translateMessage(note));
    } catch (error) {
      const message = messageOf(error);
      if (message.code !== 'ambiguousDates') throw error;
      setQuestion({ files, message });
    }
  });

  const start = useAction(async () => {
    const files = await api.chooseImportFiles({});
    if (files.length > 0) run({ files });
  });

  return (
    <StartImport value={start}>
      {children}
      {question && (
        <Dialog
          title={t('import.whichOrder')}
          onClose={() => setQuestion(undefined)}
          actions={DATE_ORDERS.map((dateOrder) => (
            <Button key={dateOrder} onPress={() => run({ files: question.files, dateOrder })}>
              {t(`import.${dateOrder}`)}
            </Button>
          ))}
        >
          <p>{translateMessage(question.message)}</p>
        </Dialog>
      )}
      {partial && (
        <Dialog
          title={t('import.skipped', { count: partial.skipped.length })}
          onClose={() => setPartial(undefined)}
          actions={
            <Button variant="primary" onPress={() => setPartial(undefined)}>
              {t('close')}
            </Button>
          }
        >
          <p>{summaryOf(partial)}</p>
          <ul className="skipped">
            {partial.skipped.slice(0, MOST_SKIPPED_SHOWN).map(({ where, reason }) => (
              <li key={where}>
                <b>{where}</b> {translateMessage(reason)}
              </li>
            ))}
          </ul>
        </Dialog>
      )}
    </StartImport>
  );
}
