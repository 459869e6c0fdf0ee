const SIZES_AN_OCTAVE = 4;
const SMALLEST = 256;
/** A free buffer serves a need this many sizes below its own, so that short batches use the long ones' memory. */
const MOST_SIZES_TOO_LARGE = 8;

const rankOf = (bytes: number) => Math.max(0, Math.ceil(SIZES_AN_OCTAVE * Math.log2(bytes / SMALLEST)));
const bytesOf = (rank: number) => 16 * Math.ceil((SMALLEST / 16) * 2 ** (rank / SIZES_AN_OCTAVE));

interface Entry {
  id: number;
  buffer: GPUBuffer;
  shelf: Entry[];
  writtenByHost: boolean;
}

/** Stands in for the stock pool, which reuses a buffer only at its exact size, and so grows with every shape of batch. */
export class BufferPool {
  private readonly shelves = new Map<number, Entry[][]>();
  private readonly entries = new Map<GPUBuffer, Entry>();
  private waiting: Entry[] = [];

  constructor(private readonly device: GPUDevice) {}

  idOf(buffer: GPUBuffer): number {
    return this.entries.get(buffer)!.id;
  }

  acquireBuffer(bytes: number, usage: number): GPUBuffer {
    if (!this.shelves.has(usage)) this.shelves.set(usage, []);
    const [shelves, rank] = [this.shelves.get(usage)!, rankOf(bytes)];
    for (let larger = rank; larger <= rank + MOST_SIZES_TOO_LARGE; larger++) {
      const free = shelves[larger]?.pop();
      if (free) return free.buffer;
    }
    const buffer = this.device.createBuffer({ size: bytesOf(rank), usage });
    const writtenByHost = Boolean(usage & GPUBufferUsage.COPY_DST);
    this.entries.set(buffer, { id: this.entries.size, buffer, shelf: (shelves[rank] ??= []), writtenByHost });
    return buffer;
  }

  /** Dispatches run in order, but the host's writes come before all that are queued, and so must wait for those to go. */
  releaseBuffer(buffer: GPUBuffer): void {
    const entry = this.entries.get(buffer)!;
    if (entry.writtenByHost) this.waiting.push(entry);
    else shelve(entry);
  }

  submitted(): void {
    this.waiting.forEach(shelve);
    this.waiting = [];
  }

  dispose(): void {
    for (const buffer of this.entries.keys()) buffer.destroy();
  }
}

/** The oldest goes out first, so that like steps take the same buffers, and their bind groups serve again. */
function shelve(entry: Entry): void {
  const { shelf } = entry;
  shelf.splice(shelf.findLastIndex(({ id }) => id > entry.id) + 1, 0, entry);
}
