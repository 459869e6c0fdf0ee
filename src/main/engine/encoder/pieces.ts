import { Tokenizer } from '@huggingface/tokenizers';
import type { Text } from '../../../shared/examples';
import type { StoredEncoder } from './stored';

/** No piece is this long on average, so the rest of a long text need not be split. */
const CHARACTERS_A_PIECE = 12;

/** Splits text into the pieces that an encoder knows. */
export function pieceSplitter({ design, positions }: StoredEncoder, maxPieces: number) {
  const tokenizer = new Tokenizer(design.tokenizer, {});
  const most = Math.min(maxPieces, positions.shape[0]!);
  const { unk_token_id: unknown } = tokenizer.model ?? {};
  return {
    unknown,
    /** With the marks for start and end. */
    ofArticle({ title, body }: Text): Int32Array {
      const { ids } = tokenizer.encode(
        `${title} ${body}`
          .slice(0, most * CHARACTERS_A_PIECE)
          .replaceAll(/\s+/g, ' ')
          .trim(),
      );
      return new Int32Array(ids.length > most ? [...ids.slice(0, most - 1), ids.at(-1)!] : ids);
    },
    /** As it would be split within a sentence. */
    ofWord: (word: string) => tokenizer.encode(` ${word}`, { add_special_tokens: false }).ids,
  };
}
