import { createRequire } from 'node:module';
import type * as Binding from '@node-rs/jieba';

const load = createRequire(import.meta.url);
let loaded: Binding.Jieba | undefined;

/** The splitter of Chinese words. It is native, and its dictionary is large, so a thread loads both only for Chinese. */
export const jieba = () =>
  (loaded ??= (load('@node-rs/jieba') as typeof Binding).Jieba.withDict(
    (load('@node-rs/jieba/dict.js') as { dict: Uint8Array }).dict,
  ));
