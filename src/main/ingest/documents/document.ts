import type { Details } from '../../../shared/articles';

/** One article's worth of a file or page. */
export interface ReadDocument extends Details {
  title: string;
  body: string;
  url?: string;
  /** As the document writes them, best first. */
  dates?: string[];
  /** Only where the document has one of its own. */
  id?: string;
  /** The publication, where a download names it. */
  source?: string;
}

const LONGEST_HEADLINE = 200;

/** A short first line above more text is the headline. */
export function fromPlainText(text: string): ReadDocument {
  const [, first = '', rest = ''] = /^([^\r\n]*)(.*)$/s.exec(text.trim())!;
  return first.length <= LONGEST_HEADLINE ? { title: first, body: rest.trim() } : { title: '', body: text };
}
