import { useState } from 'react';

/** A choice about the window itself, which is kept on this computer. */
export function useStored<Value>(name: string, usual: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => (JSON.parse(localStorage.getItem(name) ?? 'null') as Value | null) ?? usual);
  return [
    value,
    (next) => {
      localStorage.setItem(name, JSON.stringify(next));
      setValue(next);
    },
  ];
}
