import { z } from 'zod';
import { isBlank } from '../../../shared/cells';
import { Problem } from '../../../shared/problem';
import { tagDetails, tagName } from '../../../shared/triage';

const schema = z.record(tagName, tagDetails.shape.description);

/** Each tag's description, from a JSON object or the text of one. Undefined for a blank cell. */
export function descriptionsIn(cell: unknown): Record<string, string> | undefined {
  if (isBlank(cell)) return undefined;
  try {
    return schema.parse(typeof cell === 'string' ? JSON.parse(cell) : cell);
  } catch {
    throw new Problem('rowBadField', { field: 'descriptions' });
  }
}
