import { useTranslation } from 'react-i18next';
import { FREEZINGS, type EncoderChoice as Encoder } from '../../shared/encoders';
import type { Settings } from '../../shared/models';
import { Button } from '../common/Button';
import { duration, fileName } from '../common/format';
import { api, useAction, useCall } from '../common/service';

export function EncoderName({ encoder: { name, megabytes } }: { encoder: Pick<Encoder, 'name' | 'megabytes'> }) {
  const { t } = useTranslation();
  return (
    <span className="encoder-name" title={name}>
      {t(`encoders.names.${fileName(name)}`, fileName(name))}
      <span className="hint">{megabytes > 0 ? t('encoders.toDownload', { megabytes }) : t('encoders.here')}</span>
    </span>
  );
}

/** The times must be seen before Train is pressed, and the list of kinds may have pushed them off the screen. */
const reveal = (table: HTMLElement | null) => table?.scrollIntoView({ block: 'center' });

/** Every encoder with every share of frozen layers, and how long each would take. */
export function EncoderChoice({
  encoder,
  frozenLayers,
  onChange,
}: Record<'encoder' | 'frozenLayers', string> & { onChange: (change: Settings) => void }) {
  const { t } = useTranslation();
  const known = useCall('encoders', {}).data ?? [];
  const { data: times, isPending } = useCall('estimateEncoders', {}, { quiet: true });
  const encoders =
    known.some(({ name }) => name === encoder) || known.length === 0
      ? known
      : [...known, { name: encoder, megabytes: 0 }];
  const chooseFolder = useAction(async () => {
    const [folder] = await api.chooseFiles({ kind: 'folder' });
    if (folder) onChange({ encoder: folder });
  });
  return (
    <>
      <table className="encoders" ref={reveal}>
        <thead>
          <tr>
            <th>{t('encoders.encoder')}</th>
            {FREEZINGS.map((freezing) => (
              <th key={freezing}>{t(`encoders.freezing.${freezing}`)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {encoders.map((own) => (
            <tr key={own.name}>
              <td>
                <EncoderName encoder={own} />
              </td>
              {FREEZINGS.map((freezing) => (
                <td key={freezing}>
                  <label className="check">
                    <input
                      type="radio"
                      name="encoder"
                      aria-label={`${fileName(own.name)}, ${t(`encoders.freezing.${freezing}`)}`}
                      checked={own.name === encoder && freezing === frozenLayers}
                      onChange={() => onChange({ encoder: own.name, frozenLayers: freezing })}
                    />
                    {isPending && <span className="hint">…</span>}
                    {times?.[own.name] && t('models.takesAbout', { time: duration(times[own.name]![freezing]) })}
                  </label>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <div className="actions-row">
        <Button onPress={() => chooseFolder()}>{t('encoders.fromFolder')}</Button>
        <span className="hint">{t('encoders.trainHint')}</span>
      </div>
    </>
  );
}
