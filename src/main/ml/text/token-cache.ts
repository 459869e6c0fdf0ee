import { hash } from 'node:crypto';
import type { Text } from '../../../shared/examples';
import { openMemo } from '../memo';
import { LazyTokens, TOKENIZER_VERSION, tokenize, type Tokens } from './tokenize';

/** Remembers tokens between trainings. A training that splits no text leaves the file alone. */
export function openTokenCache(file: string, { keepsOthers = false } = {}) {
  let memo: ReturnType<typeof openMemo<Tokens>> | undefined;
  let hasNew = false;
  function split(text: Text): Tokens {
    memo ??= openMemo<Tokens>(file, keepsOthers ? Infinity : 0);
    const key = hash('sha1', `${TOKENIZER_VERSION}\0${text.title}\0${text.body}`, 'base64');
    const known = memo.get(key);
    hasNew ||= !known;
    return known ?? memo.set(key, tokenize(text));
  }
  function save(): void {
    hasNew = false;
    memo?.save();
  }
  return {
    tokensOf: ({ title, body }: Text): Tokens => new LazyTokens({ title, body }, split),
    save,
    /** Costs nothing when nothing has been split since, so a long training may call it at every step. */
    saveIfGrown(): void {
      if (hasNew) save();
    },
  };
}
