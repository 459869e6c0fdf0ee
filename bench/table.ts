/** Prints a Markdown table's head, and returns a function that prints a row as soon as it is measured. */
export function startTable(columns: string[]): (cells: (string | number)[]) => void {
  const print = (cells: (string | number)[]) => console.log(`| ${cells.join(' | ')} |`);
  print(columns);
  print(columns.map(() => '---'));
  return print;
}
