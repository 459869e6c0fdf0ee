import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '../common/Button';
import { Dialog } from '../common/Dialog';
import { Select } from '../common/fields';
import { percent, signedPoints } from '../common/format';
import { useCall } from '../common/service';

const MOST_SHOWN = 8;
/** A tenth of a point. */
const LEAST_CHANGE = 0.0005;

interface Props {
  article: number;
  tags: string[];
  /** The tag that was pointed at. */
  about?: string;
  onClose: () => void;
}

/** Why an article has a tag: the words, and the neighbouring tags that moved its score. */
export function Influences({ article, tags, about, onClose }: Props) {
  const { t } = useTranslation();
  const [tag, setTag] = useState(about && tags.includes(about) ? about : tags[0]!);
  const words = useCall('evidence', { article, tag }, { fresh: true }).data;
  const influences = useCall('influences', { article, tag }, { fresh: true }).data;
  const shown = influences?.filter(({ change }) => Math.abs(change) >= LEAST_CHANGE).slice(0, MOST_SHOWN) ?? [];
  const largest = Math.abs(shown[0]?.change ?? 1);
  return (
    <Dialog title={t('why.title')} onClose={onClose} actions={<Button onPress={onClose}>{t('close')}</Button>}>
      <Select aria-label={t('tags.tag')} options={tags.map((name) => [name, name])} value={tag} onChange={setTag} />
      <h3>{t('why.words')}</h3>
      <p className="words">
        {words
          ? words.length > 0
            ? words.map((word) => <mark key={word}>{word}</mark>)
            : t('why.noWords')
          : t('working')}
      </p>
      <h3>{t('why.neighbours')}</h3>
      <p className="hint">
        {t(
          influences === undefined
            ? 'working'
            : influences === null
              ? 'why.noGraph'
              : shown.length === 0
                ? 'why.noEffect'
                : 'why.neighboursHint',
        )}
      </p>
      <dl className="bars">
        {shown.map(({ name, change }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              <i
                className={change < 0 ? 'against' : undefined}
                style={{ width: percent((0.8 * Math.abs(change)) / largest) }}
              />
              {signedPoints(change)}
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
