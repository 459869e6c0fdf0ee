import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Problem, causeOf } from '../../../shared/problem';
import { withEmojiFont } from '../../report/emoji-font';
import type { Context } from '../runtime/context';

export async function toPdf({ host }: Context, contents: string | Uint8Array): Promise<Buffer> {
  const folder = await mkdtemp(join(tmpdir(), 'tagwire-print-'));
  const [htmlFile, pdfFile] = [join(folder, 'report.html'), join(folder, 'report.pdf')];
  try {
    await writeFile(htmlFile, withEmojiFont(Buffer.from(contents).toString()));
    await host.printPdf(htmlFile, pdfFile);
    return await readFile(pdfFile);
  } catch (error) {
    throw new Problem('pdfFailed', { cause: causeOf(error) });
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
