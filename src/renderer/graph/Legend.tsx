import { useTranslation } from 'react-i18next';
import type { Key } from './colors';

interface Props {
  keys: Key[];
  /** The community that is open. */
  open?: number;
  /** Where communities can be opened. */
  onOpen?: (rank: number) => void;
}

export function Legend({ keys, open, onOpen }: Props) {
  const { t } = useTranslation();
  return (
    <ul className="legend" aria-label={t('graph.legend')}>
      {keys.map(({ name, color, isLine, community }) => (
        <li key={name} aria-current={(open !== undefined && community === open) || undefined}>
          <i className={isLine ? 'line' : undefined} style={{ background: color }} />
          {onOpen && community !== undefined ? (
            <button className="link clipped" title={name} onClick={() => onOpen(community)}>
              {name}
            </button>
          ) : (
            <span className="clipped">{name}</span>
          )}
        </li>
      ))}
    </ul>
  );
}
