import { useEffect, useState } from 'react';
import { foldInPlace } from '../../shared/fold-text';

const fold = (text: string) => foldInPlace(text).toLowerCase();

export const BY_PINYIN = 2;

/** How well some names fit what was typed: 0 at best, and Infinity if not at all. */
export type NameRank = (names: string[], typed: string) => number;

/** Pinyin's tables are large, so they are loaded only once `isWanted`. */
export function useNameRank(isWanted: boolean): NameRank {
  const [pinyin, setPinyin] = useState<typeof import('./pinyin')>();
  useEffect(() => {
    if (isWanted) void import('./pinyin').then(setPinyin);
  }, [isWanted]);

  function rank(name: string, typed: string): number {
    if (name.startsWith(typed)) return name === typed ? 0 : 1;
    const isChinese = /\p{Script=Han}/u.test(name);
    if (isChinese && /^[a-z]+$/.test(typed) && pinyin?.beginsInPinyin(name, typed)) return BY_PINYIN;
    return name.includes(isChinese ? typed : ` ${typed}`) ? 3 : Infinity;
  }
  return (names, typed) => Math.min(...names.map((name) => rank(fold(name), fold(typed))));
}
