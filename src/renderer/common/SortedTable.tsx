import { ArrowDown, ArrowUp } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from './Button';

const PAGE = 400;

export interface Column<Row> {
  name: string;
  /** What it sorts by. Null comes last either way. */
  value: (row: Row) => string | number | null;
  cell?: (row: Row) => ReactNode;
  text?: boolean;
}

interface Props<Row> {
  caption: string;
  rows: Row[];
  columns: Column<Row>[];
  /** The column that it is first sorted by, largest first. */
  first: number;
}

export function SortedTable<Row>({ caption, rows, columns, first }: Props<Row>) {
  const { t } = useTranslation();
  const [[by, direction], setOrder] = useState([first, -1] as [number, number]);
  const [most, setMost] = useState(PAGE);
  const { value } = columns[by] ?? columns[0]!;
  const sorted = rows.toSorted((one, other) => {
    const [a, b] = [value(one), value(other)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return direction * (typeof a === 'string' ? a.localeCompare(b as string) : a - (b as number));
  });
  const Arrow = direction === 1 ? ArrowUp : ArrowDown;
  return (
    <>
      <table className="sorted">
        <caption className="hint">{caption}</caption>
        <thead>
          <tr>
            {columns.map(({ name, text }, i) => (
              <th
                key={name}
                className={text ? undefined : 'number'}
                aria-sort={i === by ? (direction === 1 ? 'ascending' : 'descending') : undefined}
              >
                <button onClick={() => setOrder([i, i === by ? -direction : text ? 1 : -1])}>
                  {i === by && <Arrow size={12} aria-hidden />} {name}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sorted.slice(0, most).map((row) => (
            <tr key={columns[0]!.value(row)}>
              {columns.map((column) => (
                <td key={column.name} className={column.text ? undefined : 'number'}>
                  {(column.cell ?? column.value)(row) ?? '–'}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > most && <Button onPress={() => setMost(most + PAGE)}>{t('showMore')}</Button>}
    </>
  );
}
