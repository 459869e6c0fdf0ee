import { readFile, stat } from 'node:fs/promises';
import { imageMeta } from 'image-meta';
import { MOST_LOGO_BYTES, type Logo } from '../../../../shared/notes';
import { Problem } from '../../../../shared/problem';

/** The two kinds of picture that Word and every mail program show. */
export async function readLogo(file: string): Promise<Logo> {
  try {
    const found = await stat(file);
    if (found.isFile() && found.size <= MOST_LOGO_BYTES) {
      const bytes = await readFile(file);
      const { type, width, height } = imageMeta(bytes);
      if ((type === 'png' || type === 'jpg') && width && height)
        return { type, width, height, base64: bytes.toString('base64') };
    }
  } catch {
    // Missing or no picture, which the message below covers.
  }
  throw new Problem('logoUnusable', { file, megabytes: MOST_LOGO_BYTES / 1e6 });
}
