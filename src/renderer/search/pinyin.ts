import { polyphonic } from 'pinyin-pro';

const readings = new Map<string, string[]>();

/** All of them, since a name may take any, as 长 and 行 do in 长沙银行. */
function readingsOf(character: string): string[] {
  if (!readings.has(character))
    readings.set(character, polyphonic(character, { toneType: 'none', type: 'array', v: true })[0] ?? []);
  return readings.get(character)!;
}

function spells(name: string, at: number, typed: string): boolean {
  if (typed === '') return true;
  if (at >= name.length) return false;
  return readingsOf(name[at]!).some(
    (syllable) =>
      syllable.startsWith(typed) ||
      [syllable[0]!, syllable].some((part) => typed.startsWith(part) && spells(name, at + 1, typed.slice(part.length))),
  );
}

/** Whether some letters begin a Chinese name, by its initials or in full: ndsd or ningde for 宁德时代. */
export const beginsInPinyin = (name: string, typed: string) =>
  spells(name.replace(/^\*?st/, ''), 0, typed) || spells(name, 0, typed);
