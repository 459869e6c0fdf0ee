import type { ComponentProps, ReactNode } from 'react';

export const Field = ({ label, hint, children }: { label: string; hint?: string; children: ReactNode }) => (
  <div className="field">
    <label>
      <span>{label}</span>
      {children}
    </label>
    {hint && <span className="hint">{hint}</span>}
  </div>
);

export const Check = ({ label, ...props }: { label: string } & ComponentProps<'input'>) => (
  <label className="check">
    <input type="checkbox" {...props} />
    {label}
  </label>
);

interface SelectProps<Value> extends Omit<ComponentProps<'select'>, 'onChange' | 'value'> {
  options: (readonly [Value, string])[];
  value?: Value;
  onChange?: (value: Value) => void;
}

export const Select = <Value extends string>({ options, onChange, ...props }: SelectProps<Value>) => (
  <select {...props} onChange={({ target }) => onChange?.(target.value as Value)}>
    {options.map(([value, label]) => (
      <option key={value} value={value}>
        {label}
      </option>
    ))}
  </select>
);

/** One of a few, side by side. */
export const Switch = <Value extends string>({
  label,
  options,
  value,
  onChange,
}: { label: string } & Required<Pick<SelectProps<Value>, 'options' | 'value' | 'onChange'>>) => (
  <div className="switch" role="group" aria-label={label}>
    {options.map(([own, name]) => (
      <button key={own} type="button" aria-pressed={own === value} onClick={() => onChange(own)}>
        {name}
      </button>
    ))}
  </div>
);

export const zoneOptions = (...first: string[]) =>
  [...new Set([...first, 'UTC', ...Intl.supportedValuesOf('timeZone')])].map((zone) => [zone, zone] as const);
