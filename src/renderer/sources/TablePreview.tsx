import { useEffect, useEffectEvent, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { DATE_ORDERS, ROLES, type DateOrder, type Preview, type TableOptions, type Role } from '../../shared/importing';
import { messageOf } from '../../shared/problem';
import { Chip } from '../article/Chips';
import { Button } from '../common/Button';
import { Dialog } from '../common/Dialog';
import { Field, Select, zoneOptions } from '../common/fields';
import { fileName, inZone } from '../common/format';
import { useCall } from '../common/service';
import { translateMessage } from '../locales';

const ENCODINGS = [
  'UTF-8',
  'GB18030',
  'Big5',
  'UTF-16LE',
  'Windows-1252',
  'Windows-1250',
  'Windows-1251',
  'Shift_JIS',
  'EUC-KR',
];
const MOST_COLUMNS_SHOWN = 300;
const NO_CHOICES: TableOptions = {};

function Columns({ preview, onChange }: { preview: Preview; onChange: (roles: Record<string, Role>) => void }) {
  const { t } = useTranslation();
  /** Only single tags, summaries and companies can have several columns, so the column that had the role gives it up. */
  const assign = (name: string, role: Role) =>
    onChange({
      ...Object.fromEntries(
        preview.columns
          .filter((other) => !['flag', 'summary', 'company'].includes(role) && other.role === role)
          .map((other) => [other.name, 'ignore']),
      ),
      [name]: role,
    });
  return (
    <div className="columns" role="group" aria-label={t('import.columns')}>
      {preview.columns.slice(0, MOST_COLUMNS_SHOWN).map(({ name, role, example }) => (
        <Field key={name} label={name} hint={example || ' '}>
          <Select
            options={ROLES.map((own) => [own, t(`roles.${own}`)])}
            value={role}
            onChange={(chosen) => assign(name, chosen)}
          />
        </Field>
      ))}
    </div>
  );
}

function Rows({ preview: { articles, skipped, timeZone } }: { preview: Preview }) {
  const { t } = useTranslation();
  return (
    <table className="sample-rows">
      <thead>
        <tr>
          {(['title', 'body', 'published', 'tags'] as const).map((role) => (
            <th key={role}>{t(`roles.${role}`)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {articles.map(({ title, body, published, confirmed }, i) => (
          <tr key={i}>
            <td>{title}</td>
            <td>{body}</td>
            <td>{published !== null && inZone(published, timeZone)}</td>
            <td>
              <div className="chips">
                {confirmed.map((name, place) => (
                  <Chip key={place} tag={{ name, state: 'confirmed' }} />
                ))}
              </div>
            </td>
          </tr>
        ))}
        {skipped.map(({ where, reason }) => (
          <tr key={where}>
            <td colSpan={4} className="error">
              {where} {translateMessage(reason)}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface Props {
  file: string;
  /** How many more files await a preview. */
  later: number;
  timeZone: string;
  onAccept: (reading: TableOptions, forAll: boolean) => void;
  onClose: () => void;
}

export function TablePreview({ file, later, timeZone, onAccept, onClose }: Props) {
  const { t } = useTranslation();
  const [edited, setEdited] = useState<TableOptions>();
  const { data: preview, error, isFetching } = useCall('previewFile', { file, ...edited }, { quiet: true });
  const reading = edited ?? preview?.recalled?.choices ?? NO_CHOICES;
  const set = (change: TableOptions) => setEdited({ ...reading, ...change });
  // A document or a feed has nothing to choose, and a table like an earlier one has had its choices made.
  const isKnown = !edited && preview?.recalled?.isSure && !preview.obstacle && preview.articles.length > 0;
  const needsNoChoice = !isFetching && (preview === null || isKnown);
  const accept = useEffectEvent(() => onAccept(reading, false));
  useEffect(() => {
    if (needsNoChoice) accept();
  }, [needsNoChoice]);

  const obstacle = error ? messageOf(error) : preview?.obstacle;
  const isReady = Boolean(preview) && !obstacle && !isFetching && !needsNoChoice;
  const read = (reading.encoding ?? preview?.encoding)?.toUpperCase();
  const encoding = ENCODINGS.find((name) => name.toUpperCase() === read?.replace(/-(?=[LB]E$)|HKSCS$/, '')) ?? read;
  const actions = (
    <>
      <span className="extra hint">
        {isFetching ? t('phase.reading') : preview && t('import.rows', { count: preview.rows })}
      </span>
      <Button onPress={onClose}>{t('cancel')}</Button>
      {later > 0 && (
        <Button isDisabled={!isReady} onPress={() => onAccept(reading, true)}>
          {t('import.forAll', { count: later + 1 })}
        </Button>
      )}
      <Button
        key={String(Boolean(preview))}
        variant="primary"
        autoFocus={isReady}
        isDisabled={!isReady}
        onPress={() => onAccept(reading, false)}
      >
        {t(later > 0 ? 'import.next' : 'import.action')}
      </Button>
    </>
  );
  return (
    <Dialog title={fileName(file)} size="wide" actions={actions} onClose={onClose}>
      {obstacle && (
        <p className="note" role="alert">
          {obstacle.code === 'noTextColumn' ? t('import.noText') : translateMessage(obstacle)}
        </p>
      )}
      {(preview || encoding) && (
        <div className="columns">
          {encoding && (
            <Field label={t('import.encoding')}>
              <Select
                options={[...new Set([encoding, ...ENCODINGS])].map((name) => [name, name])}
                value={encoding}
                onChange={(name) => set({ encoding: name })}
              />
            </Field>
          )}
          <Field label={t('import.tagSeparator')}>
            <input
              maxLength={10}
              value={reading.tagSeparator ?? ''}
              placeholder={preview?.tagSeparator.replace('\n', '⏎')}
              onChange={({ target }) => set({ tagSeparator: target.value || undefined })}
            />
          </Field>
          <Field label={t('settings.timeZone')}>
            <Select
              options={zoneOptions(timeZone)}
              value={reading.timeZone ?? timeZone}
              onChange={(zone) => set({ timeZone: zone })}
            />
          </Field>
          <Field label={t('import.dateOrder')}>
            <Select<DateOrder | ''>
              options={[
                ['', t('import.anyOrder')],
                ...DATE_ORDERS.map((order) => [order, t(`import.${order}`)] as const),
              ]}
              value={reading.dateOrder ?? preview?.dateOrder ?? ''}
              onChange={(order) => set({ dateOrder: order || undefined })}
            />
          </Field>
        </div>
      )}
      {preview && (
        <>
          <h3>{t('import.columns')}</h3>
          <Columns preview={preview} onChange={(roles) => set({ columns: { ...reading.columns, ...roles } })} />
          {preview.columns.some(({ role }) => role === 'ignore') &&
            !preview.columns.some(({ role }) => role === 'tags' || role === 'flag') && (
              <p className="hint">{t('import.noTags')}</p>
            )}
          {preview.obstacle?.code !== 'noTextColumn' && <Rows preview={preview} />}
          <p className="hint">{t('remembered.willBe')}</p>
        </>
      )}
    </Dialog>
  );
}
