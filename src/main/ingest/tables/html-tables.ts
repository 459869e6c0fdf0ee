// Many sites' "Excel" downloads are a page with a table, which Excel opens all the same.
import { Parser } from 'htmlparser2';
import { LIMITS } from '../../../shared/limits';
import { checkNesting } from '../nesting';
import type { Sheet } from './sheets';

const BREAKS = new Set(['br', 'p', 'div', 'li']);
const NOT_TEXT = new Set(['script', 'style']);

class SheetBuilder implements Sheet {
  readonly lines: Sheet['lines'] = [];
  /** By column, the cells that reach down into later rows. */
  private readonly tall = new Map<number, { text: string; lastLine: number; width: number }>();
  private cell: { text: string; height: number; width: number } | undefined;

  constructor(readonly name: string) {}

  startRow(): void {
    this.endCell();
    this.lines.push({ line: this.lines.length + 1, cells: [] });
    this.passTallCells();
  }

  startCell({ rowspan, colspan }: Record<string, string>): void {
    this.endCell();
    if (this.lines.length === 0) this.startRow();
    this.cell = { text: '', height: Number(rowspan) || 1, width: Math.max(1, Number.parseInt(colspan ?? '') || 1) };
  }

  write(text: string): void {
    if (this.cell) this.cell.text += text;
  }

  link(address: string | undefined): void {
    if (!this.cell || !address) return;
    const line = this.lines.at(-1)!;
    (line.links ??= {})[line.cells.length] ??= address;
  }

  endCell(): void {
    if (!this.cell) return;
    const { line, cells } = this.lines.at(-1)!;
    const { height, width } = this.cell;
    const text = this.cell.text
      .replaceAll(/ +/g, ' ')
      .replaceAll(/ ?\n\s*/g, '\n')
      .trim();
    if (height > 1) this.tall.set(cells.length, { text, width, lastLine: line + height - 1 });
    this.cell = undefined;
    this.place(text, width);
    this.passTallCells();
  }

  /** A wide cell's other columns stay holes, which cost nothing. */
  private place(text: string, width: number): void {
    const { cells } = this.lines.at(-1)!;
    cells.length = cells.push(text) + Math.min(width, LIMITS.columns) - 1;
  }

  private passTallCells(): void {
    const { line, cells } = this.lines.at(-1)!;
    for (let above; (above = this.tall.get(cells.length)) && above.lastLine >= line;)
      this.place(above.text, above.width);
  }
}

export function tablesIn(markup: string): Sheet[] {
  checkNesting(markup);
  const [all, open]: [SheetBuilder[], SheetBuilder[]] = [[], []];
  let isText = true;
  new Parser({
    onopentag(name, attributes) {
      if (name === 'table') open.push(all[all.push(new SheetBuilder(String(all.length + 1))) - 1]!);
      else if (name === 'tr') open.at(-1)?.startRow();
      else if (name === 'td' || name === 'th') open.at(-1)?.startCell(attributes);
      else if (name === 'a') open.at(-1)?.link(attributes.href);
      else if (BREAKS.has(name)) open.at(-1)?.write('\n');
      else if (NOT_TEXT.has(name)) isText = false;
    },
    ontext: (text) => isText && open.at(-1)?.write(text.replaceAll(/[ \t\r\n\u00A0]+/g, ' ')),
    onclosetag(name) {
      if (name === 'table') open.pop()?.endCell();
      else if (name === 'td' || name === 'th') open.at(-1)?.endCell();
      else if (NOT_TEXT.has(name)) isText = true;
    },
  }).end(markup);
  return all.map(({ name, lines }) => ({
    name,
    lines: lines.map(({ line, cells, links }) => ({
      line,
      links,
      cells: Array.from({ length: Number(Object.keys(cells).at(-1) ?? -1) + 1 }, (_, i) => cells[i] ?? ''),
    })),
  }));
}
