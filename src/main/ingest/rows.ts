import type { Message } from '../../shared/messages';
import type { Row } from './columns';

/** What a format's parser makes of a file. */
export interface Rows {
  rows: Row[];
  unusedColumns: string[];
  faults: { line: number; reason: Message }[];
}
