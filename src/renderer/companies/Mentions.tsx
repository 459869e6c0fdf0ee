import { Building2 } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { PlacedMention } from '../../shared/companies';
import { foldText } from '../../shared/fold-text';
import { Problem } from '../../shared/problem';
import { useNavigation } from '../app/navigation';
import { change, offerUndo } from '../common/changes';
import { Field } from '../common/fields';
import { FormDialog, type Fields } from '../common/FormDialog';
import { MenuButton } from '../common/MenuButton';
import { api } from '../common/service';
import { useMentions } from './use-mentions';
import './companies.css';

const FIRST_SHOWN = 8;
const MOST_PHRASES = 3;

function PhraseDialog({ mention, onClose }: { mention: PlacedMention; onClose: () => void }) {
  const { t } = useTranslation();
  const { company, name, before, found, after } = mention;
  async function dismiss({ phrase = '' }: Fields) {
    if (!foldText(phrase).includes(foldText(found))) throw new Problem('phraseLacksName', { name: found });
    await api.dismissPhrase({ company, phrase });
    offerUndo(t('watchlist.phraseDismissed', { name, phrase }));
  }
  return (
    <FormDialog title={t('watchlist.dismissPhraseTitle', { name })} onSubmit={dismiss} onClose={onClose}>
      <p className="hint">
        …{before}
        <b>{found}</b>
        {after}…
      </p>
      <Field label={t('watchlist.phrase')} hint={t('watchlist.phraseHint', { name })}>
        <input name="phrase" defaultValue={mention.phrase} maxLength={60} required autoFocus />
      </Field>
    </FormDialog>
  );
}

/** The companies that an article names, each with its page and the ways to say that it is not meant. */
export function Mentions({ article }: { article: number }) {
  const { t } = useTranslation();
  const { go } = useNavigation();
  const { mentions } = useMentions(article);
  const [dismissing, setDismissing] = useState<PlacedMention>();
  const [most, setMost] = useState(FIRST_SHOWN);
  const companies = [...new Map(mentions.map(({ company, name }) => [company, name]))];
  if (companies.length === 0) return null;

  const notInStory = (company: number, name: string) =>
    change(() =>
      api.dismissMention({ company, article }).then(() => offerUndo(t('watchlist.storyDismissed', { name }))),
    );
  const phrasesOf = (company: number) =>
    [...new Map(mentions.filter((own) => own.company === company).map((own) => [own.phrase, own])).values()]
      .slice(0, MOST_PHRASES)
      .map((own): [string, () => void] => [
        t('watchlist.dismissPhrase', { phrase: own.phrase }),
        () => setDismissing(own),
      ]);
  return (
    <div className="mentions" role="group" aria-label={t('watchlist.named')}>
      {companies.slice(0, most).map(([company, name]) => (
        <MenuButton
          key={company}
          variant="quiet"
          icon={Building2}
          items={[
            [t('watchlist.openPage'), () => go({ view: 'companies', company })],
            [t('watchlist.dismissStory'), () => notInStory(company, name)],
            ...phrasesOf(company),
          ]}
        >
          {name}
        </MenuButton>
      ))}
      {companies.length > most && (
        <button className="link hint" onClick={() => setMost(Infinity)}>
          {t('filters.more', { count: companies.length - most })}
        </button>
      )}
      {dismissing && <PhraseDialog mention={dismissing} onClose={() => setDismissing(undefined)} />}
    </div>
  );
}
