import { FileUp } from 'lucide-react';
import { createContext, use, useEffect, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Overview } from '../../shared/contract';
import { formatOf, type ImportResult, type TableOptions } from '../../shared/importing';
import { Button } from '../common/Button';
import { Dialog } from '../common/Dialog';
import { EmptyState } from '../common/EmptyState';
import { notify } from '../common/notices';
import { api, useAction } from '../common/service';
import { useShowArrivals } from '../inbox/arrivals';
import { translateMessage } from '../locales';
import { PasteDialog } from './PasteDialog';
import { TablePreview } from './TablePreview';
import './sources.css';

const MOST_SKIPPED_SHOWN = 200;
const MAY_BE_TABLE: unknown[] = ['csv', 'jsonLines', 'json', 'workbook', 'fastText', 'text'];

type Start = 'articles' | 'folder' | 'paste';

const StartImport = createContext((_: Start) => {});

/** Asks for files, a folder or some text, and imports that. */
export const useImport = () => use(StartImport);

function useDropAndPaste(onFiles: (files: string[]) => void, onText: (text: string) => void): boolean {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    const accept = (files: FileList) =>
      void window.tagwire.acceptDrop([...files]).then((paths) => paths.length > 0 && onFiles(paths));
    window.addEventListener(
      'dragover',
      (event) => event.dataTransfer?.types.includes('Files') && (event.preventDefault(), setDragging(true)),
      options,
    );
    window.addEventListener('dragleave', ({ relatedTarget }) => relatedTarget ?? setDragging(false), options);
    window.addEventListener(
      'drop',
      (event) => {
        if (!event.dataTransfer?.files.length) return;
        event.preventDefault();
        setDragging(false);
        accept(event.dataTransfer.files);
      },
      options,
    );
    window.addEventListener(
      'paste',
      ({ target, clipboardData }) => {
        if (!clipboardData || (target as Element).closest('input, textarea, [role=dialog]')) return;
        if (clipboardData.files.length > 0) accept(clipboardData.files);
        else onText(clipboardData.getData('text/plain'));
      },
      options,
    );
    return () => listening.abort();
  }, [onFiles, onText]);
  return dragging;
}

interface Pending {
  files: string[];
  /** Those still to be previewed. */
  tables: string[];
  byFile: Record<string, TableOptions>;
}

/** Above the views, so that an import's questions and results appear wherever the analyst has gone. */
export function ImportProvider({ overview, children }: { overview: Overview; children: ReactNode }) {
  const { t } = useTranslation();
  const showArrivals = useShowArrivals();
  const [partial, setPartial] = useState<ImportResult>();
  const [pending, setPending] = useState<Pending>();
  const [pasted, setPasted] = useState<string>();

  const summaryOf = ({ added, updated, unchanged, tagged }: ImportResult) =>
    t('import.summary', { added, updated, unchanged }) + (tagged > 0 ? t('import.tagged', { count: tagged }) : '');

  function report(result: ImportResult, startedAt?: number) {
    if (result.skipped.length > 0) setPartial(result);
    else notify('success', summaryOf(result), startedAt && result.added > 0 ? showArrivals(startedAt) : undefined);
    for (const note of result.notes) notify('error', translateMessage(note));
  }

  const proceed = useAction(async (next: Pending) => {
    setPending(next.tables.length > 0 ? next : undefined);
    if (next.tables.length > 0) return;
    const startedAt = Date.now();
    report(await api.importFiles({ files: next.files, byFile: next.byFile }), startedAt);
  });
  const take = useAction(async (paths: string[]) => {
    const files = paths.filter((path) => !/\.opml$/i.test(path));
    for (const file of paths.filter((path) => !files.includes(path)))
      notify('success', t('feeds.imported', { count: (await api.importOpml({ file })).added }));
    if (files.length > 0)
      proceed({ files, tables: files.filter((file) => MAY_BE_TABLE.includes(formatOf(file))), byFile: {} });
  });
  const start = useAction(async (kind: Start) =>
    kind === 'paste' ? setPasted('') : take(await api.chooseFiles({ kind })),
  );
  const dragging = useDropAndPaste(take, setPasted);

  const [table, ...later] = pending?.tables ?? [];
  return (
    <StartImport value={start}>
      {children}
      {dragging && (
        <div className="drop-cover">
          <EmptyState icon={FileUp} title={t('import.drop')} />
        </div>
      )}
      {pending && table && (
        <TablePreview
          key={table}
          file={table}
          later={later.length}
          timeZone={overview.timeZone}
          onClose={() => setPending(undefined)}
          onAccept={(reading, forAll) =>
            proceed({
              files: pending.files,
              tables: forAll ? [] : later,
              byFile: {
                ...pending.byFile,
                ...Object.fromEntries((forAll ? pending.tables : [table]).map((file) => [file, reading])),
              },
            })
          }
        />
      )}
      {pasted !== undefined && <PasteDialog text={pasted} onDone={report} onClose={() => setPasted(undefined)} />}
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
          <ul className="skipped" tabIndex={0}>
            {partial.skipped.slice(0, MOST_SKIPPED_SHOWN).map(({ where, reason }, i) => (
              <li key={i}>
                <b>{where}</b> {translateMessage(reason)}
              </li>
            ))}
          </ul>
        </Dialog>
      )}
    </StartImport>
  );
}
