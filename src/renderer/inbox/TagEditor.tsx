import { Check, CheckCheck, Undo2, X, type LucideIcon } from 'lucide-react';
import { useId } from 'react';
import { useTranslation } from 'react-i18next';
import { MOST_TAG_CHARACTERS, type Article } from '../../shared/articles';
import { Button } from '../common/Button';
import { api, useAction, useCall } from '../common/service';
import { ConfirmedChip, RejectedChip, SuggestedChip } from './Chips';

type Verdict = 'confirm' | 'reject' | 'undecide';

const ICONS: Record<Verdict, LucideIcon> = { confirm: Check, reject: X, undecide: Undo2 };

export function TagEditor({ article, onChange }: { article: Article; onChange: () => void }) {
  const { t } = useTranslation();
  const { key, confirmed, suggested, rejected, reviewed } = article;
  const known = useCall('tags', {}).data;
  const listId = useId();

  const change = useAction((call: () => Promise<void>) => {
    onChange();
    return call();
  });
  const decide = (tag: string, verdict: Verdict) => change(() => api.decide({ article: key, tag, verdict }));
  const confirm = reviewed ? [] : suggested.map(({ name }) => name);

  function add(form: FormData) {
    const tag = (form.get('tag') as string).trim();
    if (tag) decide(tag, 'confirm');
  }

  const control = (tag: string, verdict: Verdict) => (
    <Button
      variant="quiet"
      icon={ICONS[verdict]}
      aria-label={t(`reader.${verdict}`, { tag })}
      onPress={() => decide(tag, verdict)}
    />
  );

  return (
    <div className="tag-editor">
      <div className="chips">
        {confirmed.map((name) => (
          <ConfirmedChip key={name} name={name}>
            {control(name, 'reject')}
          </ConfirmedChip>
        ))}
        {suggested.map(({ name, confidence }) => (
          <SuggestedChip key={name} name={name} confidence={confidence}>
            {control(name, 'confirm')}
            {control(name, 'reject')}
          </SuggestedChip>
        ))}
        {rejected.map((name) => (
          <RejectedChip key={name} name={name}>
            {control(name, 'undecide')}
          </RejectedChip>
        ))}
        <form action={add}>
          <input
            name="tag"
            list={listId}
            maxLength={MOST_TAG_CHARACTERS}
            aria-label={t('reader.add')}
            placeholder={`+ ${t('reader.add')}`}
          />
          <datalist id={listId}>
            {known?.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </datalist>
        </form>
      </div>
      <Button
        variant={reviewed ? 'quiet' : 'plain'}
        icon={CheckCheck}
        aria-pressed={reviewed}
        onPress={() => change(() => api.review({ article: key, reviewed: !reviewed, confirm }))}
      >
        {t(reviewed ? 'reader.reviewed' : confirm.length > 0 ? 'reader.acceptAndReview' : 'reader.review')}
      </Button>
    </div>
  );
}
