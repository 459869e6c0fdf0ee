import { rmSync } from 'node:fs';
import { SIZES, importArchive, libraryIn } from './archive';
import { scratchFolder } from './scratch';
import { startTable } from './table';

export function benchImport({ data, keep = scratchFolder() }: { data: string; keep?: string }): void {
  const printRow = startTable(['Articles', 'Seconds', '× the first', 'Peak MB']);
  let first: number | undefined;
  for (const size of SIZES) {
    rmSync(libraryIn(keep, size), { recursive: true, force: true });
    const { seconds, peakMegabytes } = importArchive(data, keep, size);
    first ??= seconds;
    printRow([size.toLocaleString('en'), Math.round(seconds), (seconds / first).toFixed(1), Math.round(peakMegabytes)]);
  }
}
