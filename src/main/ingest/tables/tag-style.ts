import { isBlank } from '../../../shared/cells';
import { isZeroOrOne, structureIn, type TagStyle } from './tag-cells';

const STRONG = /[;；|｜\n]/;
const COMMAS = /[,，、]/;
/** Not in "#1 pick", "C#" or "Issue #5". */
const INNER_HASHES = /(?<=[^\s#])(#+)(?=[^\s#])/;
const MOST_NAMES_KEPT = 10_000;

/** Matches any of the characters, and the full-width form of each. */
function separatorsFrom(characters: string): RegExp {
  const codes = Array.from(characters, (character) => character.codePointAt(0)!);
  const wide = codes.filter((code) => code > 0x20 && code < 0x7f).map((code) => code + 0xfee0);
  return new RegExp(`[${[...codes, ...wide].map((code) => `\\u{${code.toString(16)}}`).join('')}]`, 'u');
}

/** doccano joins tags with #, which a tag's own name may hold too. `known` are the names that a cell had alone. */
export function splitAtHashes(cell: string, known: Set<string>): string[] {
  // Hashtags, and Weibo's #topics#.
  if (/^#\D/.test(cell)) return [cell];
  const [first, ...rest] = cell.split(INNER_HASHES);
  const names = [first!];
  for (let i = 0; i < rest.length; i += 2) {
    const [left, hashes, right] = [names.pop()!, rest[i]!, rest[i + 1]!];
    if (hashes.length === 1) {
      const mayBeOne = /(^|\s)[CFJ]$/.test(left) || (/^\d+(\s|$)/.test(right) && /\D/.test(left));
      names.push(...(mayBeOne && !known.has(left) && !known.has(right) ? [`${left}#${right}`] : [left, right]));
    } else if (hashes.length > 2) names.push(`${left}#`, `#${right}`);
    else if (known.has(`#${right}`) || (!known.has(`${left}#`) && /^\d/.test(right))) names.push(left, `#${right}`);
    else names.push(`${left}#`, right);
  }
  return names;
}

/** Gathers what a whole column says about how it writes its tags. */
export class TagStyleEvidence {
  private strong: string | undefined;
  private withCommas = 0;
  private withHashes = 0;
  private readonly alone = new Set<string>();
  /** The lengths of the lists, or 0 for one with anything but 0s and 1s. */
  private readonly hotLengths = new Set<number>();
  private mostVerdicts = 0;
  private isUnlabelled: boolean | undefined;

  add(cell: unknown): void {
    if (isBlank(cell)) return;
    this.isUnlabelled = (cell === -1 || cell === '-1') && (this.isUnlabelled ?? true);
    const structure = structureIn(cell);
    if (Array.isArray(structure)) this.hotLengths.add(structure.every(isZeroOrOne) ? structure.length : 0);
    else if (structure) this.mostVerdicts = Math.max(this.mostVerdicts, Object.keys(structure).length);
    else if (typeof cell === 'string') {
      this.strong ??= STRONG.exec(cell)?.[0].normalize('NFKC');
      if (COMMAS.test(cell)) this.withCommas++;
      if (cell.includes('#') && splitAtHashes(cell, this.alone).length > 1) this.withHashes++;
      else if (!INNER_HASHES.test(cell) && this.alone.size < MOST_NAMES_KEPT) this.alone.add(cell);
    }
  }

  /** Commas and # part tags only in a column that uses nothing stronger, so that a tag may hold them. */
  separator(writer?: 'doccano' | 'tagwire'): string {
    const usesHashes =
      writer === 'doccano' ? this.withHashes > 0 : !writer && this.withHashes >= Math.max(1, this.withCommas);
    return usesHashes && (writer || !this.strong) ? '#' : (this.strong ?? ',');
  }

  style(separator: string, isChosen: boolean): TagStyle {
    const pattern = isChosen ? separatorsFrom(separator) : separator === ',' ? COMMAS : STRONG;
    const [length = 0] = this.hotLengths;
    return {
      split: (cell) => (separator === '#' && !isChosen ? splitAtHashes(cell, this.alone) : cell.split(pattern)),
      isMultiHot: this.hotLengths.size === 1 && length > 2,
      mostVerdicts: this.mostVerdicts,
      isUnlabelled: this.isUnlabelled ?? false,
    };
  }
}
