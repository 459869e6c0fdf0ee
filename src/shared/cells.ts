/** What people and programs write in a cell that has no value. */
export const isBlank = (value: unknown) =>
  value == null || (typeof value === 'string' && /^(|-+|—|#?n\/a|null|none|nan|nat|\\n)$/i.test(value.trim()));

/** An apostrophe stops a spreadsheet from running a cell. One that is there already gets another, so this can be undone. */
export const defuseFormula = (cell: string) => cell.replace(/^(?='*[=+\-@＝＋－＠])/, "'");

export const restoreFormula = (cell: string) => cell.replace(/^'(?='*[=+\-@＝＋－＠])/, '');
