import type { CompanyView } from '../../../shared/companies';
import type { Library } from '../db/library';
import { timeZoneOf } from '../db/settings';
import { watchlistOf } from './companies';
import { isoTime } from './events';

interface Row extends Omit<CompanyView, 'sentAt'> {
  sentAt: number | null;
  facts: string;
  /** Null if the event's articles are gone. */
  isMentioned: number | null;
}

/** The views in morning notes that name a company, or are on an event that does. Drafts come first, and then the newest. */
export function viewsOn(library: Library, company: number, limit: number): CompanyView[] {
  const [watchlist, zone, views] = [watchlistOf(library), timeZoneOf(library), [] as CompanyView[]];
  const names = (body: string) => watchlist.mentionsIn({ title: '', body }).some((own) => own.company.id === company);
  for (const { facts, isMentioned, sentAt, ...item } of library.rows<Row>(
    `SELECT i.id, view, headline, facts, sent_at AS sentAt, (SELECT id FROM articles WHERE id = i.article_id) AS article,
       (SELECT max(EXISTS (SELECT 1 FROM mentions m WHERE m.article_id = link.article_id AND company_id = ?))
        FROM note_articles link WHERE item_id = i.id) AS isMentioned
     FROM notes n JOIN note_items i ON note_id = n.id WHERE view != '' ORDER BY sent_at DESC NULLS FIRST, position`,
    company,
  )) {
    if (views.length >= limit) break;
    if ((isMentioned ?? names(`${item.headline}\n${facts}`)) || names(item.view))
      views.push({ ...item, sentAt: sentAt === null ? null : isoTime(sentAt, zone) });
  }
  return views;
}
