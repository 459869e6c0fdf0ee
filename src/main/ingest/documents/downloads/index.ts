// A news database's download holds many articles. Its layout is the same whether it is saved as text, HTML, Word, RTF or PDF.
import type { ReadDocument } from '../document';
import { fromFactiva } from './factiva';
import { fromLexisNexis } from './lexisnexis';
import type { Line } from './lines';
import { fromNexis } from './nexis';

/** Undefined if the lines are no such download. */
export const splitDownload = (lines: Line[]): ReadDocument[] | undefined =>
  fromNexis(lines) ?? fromLexisNexis(lines) ?? fromFactiva(lines);
