import { hash } from 'node:crypto';
import type { Text } from '../../../shared/examples';
import { openMemo } from '../memo';
import { TOKENIZER_VERSION, tokenize, type Tokens } from './tokenize';

/** Remembers tokens between trainings. */
export function openTokenCache(file: string) {
  const memo = openMemo<Tokens>(file);
  return {
    tokensOf({ title, body }: Text): Tokens {
      const key = hash('sha1', `${TOKENIZER_VERSION}\0${title}\0${body}`, 'base64');
      return { ...(memo.get(key) ?? memo.set(key, tokenize({ title, body }))), source: { title, body } };
    },
    save: memo.save,
  };
}
