import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { Problem } from '../../../shared/problem';
import { withoutOverprint } from './overprint';

/** Chinese PDFs often name a standard font's character map instead of carrying it. */
const CHARACTER_MAPS = `${dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'))}/cmaps/`;

/** Some fonts give Chinese characters as look-alike radicals, which no search would find. These have no NFKC form. */
const RADICALS = '⺠⻁⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰';
const CHARACTERS = '民虎西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙';

const asCharacter = (radical: string) => CHARACTERS[RADICALS.indexOf(radical)] ?? radical.normalize('NFKC');

export async function textOfPdf(file: string, bytes: Buffer): Promise<string> {
  const loading = getDocument({
    data: new Uint8Array(bytes),
    cMapUrl: CHARACTER_MAPS,
    isEvalSupported: false,
    verbosity: 0,
  });
  const pages: string[] = [];
  try {
    const pdf = await loading.promise;
    for (let number = 1; number <= pdf.numPages; number++) {
      const { items } = await (await pdf.getPage(number)).getTextContent();
      pages.push(withoutOverprint(items.filter((item) => 'str' in item)));
    }
  } finally {
    await loading.destroy();
  }
  const text = pages.join('\n\n').replaceAll(/[\u2E80-\u2FDF]/g, asCharacter);
  if (text.trim() === '') throw new Problem('pdfHasNoText', { file });
  return text;
}
