import { Jieba } from '@node-rs/jieba';
import { dict } from '@node-rs/jieba/dict.js';

let loaded: Jieba | undefined;

/** The splitter of Chinese words. Its dictionary is large, so each thread loads it once, when it is first needed. */
export const jieba = () => (loaded ??= Jieba.withDict(dict));
