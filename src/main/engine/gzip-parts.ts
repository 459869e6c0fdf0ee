import { gzipSync } from 'node:zlib';

const PIECE_BYTES = 2 ** 22;
const SAMPLE_BYTES = 2 ** 14;
/** Dense weights shrink by less than this, and deflating them would take most of the time to write and to read. */
const WORTH_DEFLATING = 0.85;

function gzipPiece(piece: Uint8Array): Buffer {
  const sample = piece.subarray(piece.length >> 1).subarray(0, SAMPLE_BYTES);
  const isDense = gzipSync(sample, { level: 1 }).length > WORTH_DEFLATING * SAMPLE_BYTES;
  return gzipSync(piece, { level: isDense ? 0 : 1 });
}

/** One gzip file of many members, which unpacks to the parts in order. It needs no second copy of them. */
export function gzipParts(parts: Uint8Array[]): Buffer {
  // Gzip adds far less than this, and memory that is never written costs nothing.
  const file = Buffer.allocUnsafeSlow(parts.reduce((sum, { length }) => sum + Math.ceil(1.2 * length) + 64, 0));
  let end = 0;
  for (const part of parts)
    for (let at = 0; at < part.length; at += PIECE_BYTES) {
      const member = gzipPiece(part.subarray(at, at + PIECE_BYTES));
      file.set(member, end);
      end += member.length;
    }
  return file.subarray(0, end);
}
