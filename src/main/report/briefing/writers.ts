import type { Briefing } from '../../../shared/reports';
import { toHtml } from './html';
import { toMarkdown } from './markdown';

export const BRIEFING_WRITERS = {
  html: toHtml,
  md: toMarkdown,
  docx: async (briefing: Briefing) => (await import('./word')).toWord(briefing),
};
