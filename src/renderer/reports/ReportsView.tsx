import { CircleCheck, Download, FileX, Save, Trash2 } from 'lucide-react';
import { useDeferredValue, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { messageOf } from '../../shared/problem';
import {
  BRIEFING_FORMATS,
  DATA_FORMATS,
  GROUPINGS,
  PERIODS,
  setupSchema,
  type Format,
  type LastReport,
  type ReportSetup,
} from '../../shared/reports';
import { useNavigation } from '../app/navigation';
import { useCommands } from '../commands/registry';
import { Backlog } from '../common/Backlog';
import { Button } from '../common/Button';
import { change, offerUndo } from '../common/changes';
import { EmptyState } from '../common/EmptyState';
import { Check, Field, Select } from '../common/fields';
import { moment } from '../common/format';
import { api, useCall } from '../common/service';
import { LANGUAGES, currentLanguage, translateMessage } from '../locales';
import { LastReportMenu } from './LastReportMenu';
import { Preview } from './Preview';
import { SaveDialog } from './SaveDialog';
import { formatName, useExport } from './use-export';
import './reports.css';

const LAST_FORMAT = 'reportFormat';

interface Draft extends ReportSetup {
  saved?: string;
  keys?: number[];
  also?: number[];
  /** The earlier report that is to be written again. */
  again?: LastReport;
}

export function ReportsView() {
  const { t } = useTranslation();
  const { report } = useNavigation().place;
  const blank = setupSchema.parse({
    query: report?.query,
    period: report ? 'all' : 'sinceLast',
    language: currentLanguage(),
  });
  const [draft, setDraft] = useState<Draft>({ ...blank, keys: report?.keys, also: report?.also });
  const { saved, keys, also, again, ...setup } = draft;
  const [format, setFormat] = useState((localStorage.getItem(LAST_FORMAT) ?? 'pdf') as Format);
  const [naming, setNaming] = useState(false);
  const reports = useCall('savedReports', {}).data ?? [];
  const chosen = reports.find(({ name }) => name === saved);
  // With another query it is another report, and must not use up the saved one's stories.
  const running = again || chosen?.setup.query === setup.query ? chosen : undefined;
  const request = { ...setup, saved: running?.name, keys, also, again: Boolean(again) };
  const { data: briefing, error } = useCall(
    'previewReport',
    JSON.parse(useDeferredValue(JSON.stringify(request))) as typeof request,
    { quiet: true },
  );
  const hasRun = Boolean(
    useCall('lastReports', { of: { query: setup.query, saved: running?.name } }, { quiet: true }).data?.length,
  );
  const isUpToDate = hasRun && setup.period === 'sinceLast' && !again && !keys;
  const hasNothingNew = !error && briefing?.stories === 0 && isUpToDate;
  const save = useExport((written) => localStorage.setItem(LAST_FORMAT, written));
  const set = (changed: Partial<Draft>) => setDraft({ ...draft, ...changed });
  const lastReportMenu = (
    <LastReportMenu onChoose={(last) => setDraft({ ...last.setup, saved: last.saved, again: last })} />
  );

  const write = () => save({ format, ...request });
  useCommands({ write: hasNothingNew ? undefined : write });

  function remove() {
    set({ saved: undefined, again: undefined });
    change(() => api.deleteReport({ name: saved! }).then(() => offerUndo(t('deleted', { name: saved }))));
  }

  const choice = <Name extends 'period' | 'groupBy' | 'language'>(
    name: Name,
    options: (readonly [ReportSetup[Name], string])[],
  ) => (
    <Field label={t(`reports.${name}`)}>
      <Select options={options} value={setup[name]} onChange={(value) => set({ [name]: value })} />
    </Field>
  );
  return (
    <div className="split-page">
      <div className="side form">
        <h1>{t('views.reports')}</h1>
        {reports.length > 0 && (
          <Field
            label={t('reports.saved')}
            hint={running?.lastRunAt ? t('reports.lastRun', { when: moment(running.lastRunAt) }) : undefined}
          >
            <Select
              options={[['', t('reports.new')], ...reports.map(({ name }) => [name, name] as const)]}
              value={chosen?.name ?? ''}
              onChange={(name) =>
                setDraft({ ...(reports.find((own) => own.name === name)?.setup ?? blank), saved: name || undefined })
              }
            />
          </Field>
        )}
        <Field label={t('reports.title')}>
          <input
            autoFocus
            maxLength={200}
            value={setup.title}
            placeholder={briefing?.title}
            onChange={({ target }) => set({ title: target.value })}
          />
        </Field>
        {again ? (
          <Check
            label={t('reports.againOf', { count: again.stories, when: moment(again.writtenAt) })}
            checked
            onChange={() => set({ again: undefined })}
          />
        ) : keys ? (
          <Check
            label={t('reports.selection', { count: keys.length })}
            checked
            onChange={() => set({ keys: undefined })}
          />
        ) : (
          <Field label={t('query')}>
            <input
              value={setup.query}
              placeholder={t('lists.all')}
              onChange={({ target }) => set({ query: target.value, also: undefined })}
            />
          </Field>
        )}
        {!again && Boolean(report?.also?.length) && setup.query === report?.query && (
          <Check
            label={t('reports.also')}
            checked={Boolean(also)}
            onChange={({ target }) => set({ also: target.checked ? report.also : undefined })}
          />
        )}
        {!again &&
          choice(
            'period',
            PERIODS.map((period) => [period, t(`periods.${period}`)]),
          )}
        <div className="pair">
          {choice(
            'groupBy',
            GROUPINGS.map((grouping) => [grouping, t(`groupings.${grouping}`)]),
          )}
          {choice('language', [
            ['en', LANGUAGES.en],
            ['zh', LANGUAGES.zh],
          ])}
        </div>
        {(['suggestions', 'marks', 'chart', 'excerpts', 'notes'] as const).map((name) => (
          <Check
            key={name}
            label={t(`reports.${name}`)}
            checked={setup[name] && (name !== 'marks' || setup.suggestions)}
            disabled={name === 'marks' && !setup.suggestions}
            onChange={({ target }) => set({ [name]: target.checked })}
          />
        ))}
        <Field label={t('reports.format')}>
          <Select
            options={[...BRIEFING_FORMATS, ...DATA_FORMATS.slice(0, 3)].map((own): [Format, string] => [
              own,
              formatName(own),
            ])}
            value={format}
            onChange={setFormat}
          />
        </Field>
        <div className="actions">
          <Button variant="primary" icon={Download} isDisabled={hasNothingNew} onPress={write}>
            {t('export.action')}
          </Button>
          <Button icon={Save} isDisabled={Boolean(keys ?? again)} onPress={() => setNaming(true)}>
            {t('reports.save')}
          </Button>
        </div>
        <div className="actions">
          {lastReportMenu}
          {chosen && <Button variant="quiet" icon={Trash2} aria-label={t('delete')} onPress={remove} />}
        </div>
        <Backlog />
      </div>
      <div className="preview" role="region" tabIndex={0} aria-label={t('reports.preview')}>
        {hasNothingNew ? (
          <EmptyState icon={CircleCheck} title={t('reports.nothingNew')} text={t('reports.nothingNewHint')}>
            {lastReportMenu}
          </EmptyState>
        ) : error || briefing?.stories === 0 ? (
          <EmptyState
            icon={FileX}
            title={t(error ? 'reports.noPreview' : 'reports.empty')}
            text={error ? translateMessage(messageOf(error)) : t('reports.emptyHint')}
          >
            {error && setup.period === 'all' && (
              <Button onPress={() => set({ period: 'sinceLast' })}>{t('periods.sinceLast')}</Button>
            )}
          </EmptyState>
        ) : (
          briefing && <Preview briefing={briefing} />
        )}
      </div>
      {naming && (
        <SaveDialog
          setup={setup}
          own={running?.name}
          suggested={saved ?? setup.title}
          onSaved={(name) => set({ saved: name })}
          onClose={() => setNaming(false)}
        />
      )}
    </div>
  );
}
