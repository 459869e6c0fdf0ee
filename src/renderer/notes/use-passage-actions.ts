import { t } from 'i18next';
import { citation } from '../../shared/citation';
import { NOTE_LIMITS, type Highlight } from '../../shared/notes';
import { change } from '../common/changes';
import { notify } from '../common/notices';
import { api } from '../common/service';
import { currentLanguage } from '../locales';
import { useNoteNotice } from './use-add-to-note';

export type Passage = Omit<Highlight, 'id'>;

/** What can be done with a passage, by the name of each command. */
export function usePassageActions() {
  const tell = useNoteNotice();
  const ifShort = (work: (passage: Passage) => Promise<unknown>) => (passage: Passage) =>
    passage.text.length > NOTE_LIMITS.passage
      ? notify('error', t('passages.tooLong', { limit: NOTE_LIMITS.passage }))
      : change(() => work(passage));
  return {
    highlight: ifShort(({ article, text }) => api.addHighlight({ article, text })),
    quote: ifShort(async ({ article, text }) => {
      await api.quoteInNote({ article, text, language: currentLanguage() });
      tell(t('passages.quoted'));
    }),
    copyPassage: (passage: Passage) =>
      change(async () => {
        await api.copy({ text: citation(passage.text, passage, currentLanguage()) });
        notify('success', t('passages.copied'));
      }),
  };
}
