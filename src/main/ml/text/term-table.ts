/** Numbers terms in the order that they are added. It is several times as fast as a Map. */
export class TermTable {
  readonly terms: number[] = [];
  /** Pairs of a term and its number plus one. */
  private slots = new Int32Array(2048);

  constructor(terms: Iterable<number> = []) {
    for (const term of terms) this.add(term);
  }

  private slotOf(term: number): number {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = (term ^ (term << 11)) & mask;
    while (slots[slot + 1] !== 0 && slots[slot] !== term) slot = (slot + 2) & mask;
    return slot;
  }

  /** -1 for an unknown term. */
  find(term: number): number {
    return this.slots[this.slotOf(term) + 1]! - 1;
  }

  add(term: number): number {
    const known = this.find(term);
    if (known >= 0) return known;
    const id = this.terms.push(term) - 1;
    const isFull = 4 * id >= this.slots.length;
    if (isFull) this.slots = new Int32Array(2 * this.slots.length);
    for (let next = isFull ? 0 : id; next <= id; next++) {
      const slot = this.slotOf(this.terms[next]!);
      this.slots[slot] = this.terms[next]!;
      this.slots[slot + 1] = next + 1;
    }
    return id;
  }
}
