import { useTranslation } from 'react-i18next';

interface Props {
  value: string;
  onChange: (value: string) => void;
  autoFocus?: boolean;
}

/** Narrows a list of tags by name. */
export function FindField({ onChange, ...props }: Props) {
  const { t } = useTranslation();
  return (
    <input
      type="search"
      aria-label={t('filters.find')}
      placeholder={t('filters.find')}
      onChange={({ target }) => onChange(target.value)}
      {...props}
    />
  );
}
