/** A part of a query as SQL. */
export interface Condition {
  /** Exact, about the article `a`. */
  test: string;
  /** Selects ids, as `id`, that include every match, without reading articles. */
  among?: string;
  /** Whether `c.id` is one of those. */
  isAmong?: string;
  /** Whether all of those match, so that they need no test. */
  exact?: boolean;
}

const anyOf = (tests: string[]) => `(${tests.join(' OR ')})`;

export function either(parts: Condition[]): Condition {
  if (parts.length === 1) return parts[0]!;
  const all = (name: 'among' | 'isAmong') =>
    parts.every((part) => part[name]) ? parts.map((part) => part[name]!) : undefined;
  const isAmong = all('isAmong');
  return {
    test: anyOf(parts.map(({ test }) => test)),
    among: all('among')
      ?.map((select) => `SELECT id FROM (${select})`)
      .join(' UNION ALL '),
    isAmong: isAmong && anyOf(isAmong),
    exact: parts.every(({ exact }) => exact),
  };
}

export const both = (parts: Condition[]): Condition => ({
  ...parts.find(({ among }) => among),
  exact: false,
  test: `(${parts.map(({ test }) => test).join(' AND ')})`,
});

/** The values that some SQL refers to by name. */
export class Bindings {
  readonly values: Record<string, unknown> = {};
  private bound = 0;

  bind(value: unknown): string {
    this.values[`v${++this.bound}`] = value;
    return `@v${this.bound}`;
  }

  keys(keys: number[]): Condition {
    const among = `SELECT value AS id FROM json_each(${this.bind(JSON.stringify(keys))})`;
    return { test: `+a.id IN (${among})`, among, isAmong: `+c.id IN (${among})`, exact: true };
  }
}
