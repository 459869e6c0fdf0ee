import MailComposer from 'nodemailer/lib/mail-composer';
import type { NotePage } from '../../../shared/note-page/compose';
import { mailHtml } from '../../../shared/note-page/html';
import { plainText } from '../../../shared/note-page/plain-text';

const LOGO_ID = 'logo@tagwire';

/** A message with no sender or recipient. `X-Unsent` makes Outlook open it as a draft. */
export function toMail(page: NotePage): Promise<Buffer> {
  const { title, date, logo } = page;
  return new MailComposer({
    subject: `${title} | ${date}`,
    headers: { 'X-Unsent': '1' },
    text: plainText(page),
    html: mailHtml(page, `cid:${LOGO_ID}`),
    attachments: logo
      ? [{ cid: LOGO_ID, filename: `logo.${logo.type}`, content: logo.base64, encoding: 'base64' }]
      : [],
    newline: 'windows',
  })
    .compile()
    .build();
}
