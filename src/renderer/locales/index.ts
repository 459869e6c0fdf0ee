import i18next from 'i18next';
import { initReactI18next } from 'react-i18next';
import { MESSAGES, formatMessage, type Message } from '../../shared/messages';
import { en } from './en';
import { zh } from './zh';
import { zhMessages } from './zh/messages';

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: typeof en };
  }
}

export const LANGUAGES = { en: 'English', zh: '简体中文' };
export type Language = keyof typeof LANGUAGES;

const STORED_AS = 'language';

export const currentLanguage = (): Language => (i18next.language === 'zh' ? 'zh' : 'en');

export const translateMessage = (message: Message) =>
  formatMessage(message, currentLanguage() === 'zh' ? zhMessages : MESSAGES);

export async function chooseLanguage(language: Language): Promise<void> {
  localStorage.setItem(STORED_AS, language);
  await i18next.changeLanguage(language);
}

export async function startTranslation(): Promise<void> {
  i18next.on('languageChanged', (language) => (document.documentElement.lang = language === 'zh' ? 'zh-CN' : 'en'));
  await i18next.use(initReactI18next).init({
    lng: localStorage.getItem(STORED_AS) ?? (navigator.language.startsWith('zh') ? 'zh' : 'en'),
    resources: { en: { translation: en }, zh: { translation: zh } },
    // React escapes.
    interpolation: { escapeValue: false },
  });
}
