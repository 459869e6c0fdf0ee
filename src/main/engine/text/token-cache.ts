import { hash } from 'node:crypto';
import type { Text } from '../../../shared/examples';
import { readSnapshot, writeSnapshot } from '../snapshot';
import { TOKENIZER_VERSION, tokenize, type Tokens } from './tokenize';

/** Remembers tokens between trainings. Saving keeps only the texts that this run asked for. */
export function openTokenCache(file: string) {
  const stored = readSnapshot<Map<string, Tokens>>(file) ?? new Map<string, Tokens>();
  const used = new Map<string, Tokens>();
  return {
    tokensOf(text: Text): Tokens {
      const key = hash('sha1', `${TOKENIZER_VERSION}\0${text.title}\0${text.body}`, 'base64');
      const tokens = used.get(key) ?? stored.get(key) ?? tokenize(text);
      used.set(key, tokens);
      return tokens;
    },
    save(): void {
      const unchanged = used.size === stored.size && [...used.keys()].every((key) => stored.has(key));
      if (!unchanged) writeSnapshot(file, used);
      stored.clear();
    },
  };
}
