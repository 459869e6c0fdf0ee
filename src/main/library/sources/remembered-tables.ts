import type { RememberedTable, TableOptions } from '../../../shared/importing';
import type { Library } from '../db/library';

const MOST_KEPT = 200;

/** The last used first. */
export const listRememberedTables = (library: Library): RememberedTable[] =>
  library
    .rows<Omit<RememberedTable, 'choices'> & { choices: string }>(
      'SELECT columns_key AS columnsKey, series, file_name AS fileName, choices FROM remembered_tables ORDER BY id DESC',
    )
    .map((row) => ({ ...row, choices: JSON.parse(row.choices) as TableOptions }));

export function rememberTable(library: Library, { choices, ...table }: RememberedTable): void {
  library.run('INSERT OR REPLACE INTO remembered_tables VALUES (NULL, @columnsKey, @series, @fileName, @choices)', {
    ...table,
    choices: JSON.stringify(choices),
  });
  library.run(
    `DELETE FROM remembered_tables WHERE id NOT IN (SELECT id FROM remembered_tables ORDER BY id DESC LIMIT ${MOST_KEPT})`,
  );
}

/** Forgets every table with these columns, or another would stand in for it. */
export function forgetTable(library: Library, columnsKey: string): void {
  library.run('DELETE FROM remembered_tables WHERE columns_key = ?', columnsKey);
}
