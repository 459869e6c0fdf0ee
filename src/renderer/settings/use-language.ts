import { setPreferences, useAction } from '../common/service';
import { LANGUAGES, chooseLanguage, currentLanguage, type Language } from '../locales';

/** The props of a control that chooses the app's language. */
export function useLanguage() {
  const choose = useAction((language: Language) => chooseLanguage(language).then(() => setPreferences({ language })));
  return {
    options: Object.entries(LANGUAGES) as [Language, string][],
    value: currentLanguage(),
    onChange: choose,
  };
}
