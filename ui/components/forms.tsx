import type { Icon } from '@primer/octicons-react';
import { type ComponentProps, type FocusEventHandler, type ReactNode, useId } from 'react';
import { Spinner } from './states.tsx';

interface ButtonProps extends ComponentProps<'button'> {
  look?: 'primary' | 'danger' | 'small';
  icon?: Icon;
  busy?: boolean;
}

/**
 * A busy button ignores clicks but is not `disabled`, which would drop the keyboard's focus. One that can be busy also
 * ignores the second click of a double click and a held key, which may find another button where the first one was.
 */
export function Button({ look, icon: Glyph, busy, onClick, children, ...rest }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={look}
      aria-disabled={busy}
      onClick={(event) => (busy || (busy === false && event.detail > 1) ? event.preventDefault() : onClick?.(event))}
      onKeyDown={(event) => busy === false && event.repeat && event.key === 'Enter' && event.preventDefault()}
      {...rest}
    >
      {busy ? <Spinner /> : Glyph && <Glyph />}
      {children}
    </button>
  );
}

export function Form({ onSubmit, children }: { onSubmit(): void; children: ReactNode }): ReactNode {
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      {children}
    </form>
  );
}

interface FieldProps<Value> {
  label: string;
  hint?: ReactNode;
  value: Value;
  onChange(value: Value): void;
}

function Field({
  label,
  hint,
  children,
}: {
  label: string;
  hint?: ReactNode;
  children(ids: { id: string; 'aria-describedby'?: string }): ReactNode;
}): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, 'aria-describedby': hint ? `${id}-hint` : undefined })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

interface TextProps extends FieldProps<string> {
  /** Makes it a text area. */
  rows?: number;
  code?: boolean;
  type?: 'password' | 'number';
  placeholder?: string;
  required?: boolean;
  onBlur?: FocusEventHandler;
}

export function TextField({ label, hint, onChange, rows, code, type, ...rest }: TextProps): ReactNode {
  const shared = {
    ...rest,
    className: code ? 'mono' : undefined,
    spellCheck: !code,
    autoCapitalize: code ? 'none' : undefined,
    autoComplete: 'off',
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  };
  return (
    <Field label={label} hint={hint}>
      {(ids) =>
        rows ? <textarea rows={rows} {...ids} {...shared} /> : <input type={type} step="any" {...ids} {...shared} />
      }
    </Field>
  );
}

export function FileField({ label, hint, onChange }: Omit<FieldProps<File | undefined>, 'value'>): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(ids) => <input type="file" required {...ids} onChange={({ target }) => onChange(target.files?.[0])} />}
    </Field>
  );
}

export function SelectField<Value extends string>({
  label,
  hint,
  value,
  onChange,
  options,
  required,
}: FieldProps<NoInfer<Value>> & { options: Record<Value, string>; required?: boolean }): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(ids) => (
        <select {...ids} required={required} value={value} onChange={({ target }) => onChange(target.value as Value)}>
          {Object.entries<string>(options).map(([option, name]) => (
            <option key={option} value={option}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function CheckField({
  label,
  hint,
  value,
  onChange,
  ...rest
}: FieldProps<boolean> & { disabled?: boolean; required?: boolean }): ReactNode {
  const id = useId();
  return (
    <div className="check">
      <input
        id={id}
        type="checkbox"
        checked={value}
        aria-describedby={hint ? `${id}-hint` : undefined}
        onChange={({ target }) => onChange(target.checked)}
        {...rest}
      />
      <div>
        <label htmlFor={id}>{label}</label>
        {hint && <small id={`${id}-hint`}>{hint}</small>}
      </div>
    </div>
  );
}

/** A filter in a toolbar. Its empty value is "any", and shows the label. */
export function FilterSelect({
  label,
  value,
  onChange,
  options,
}: FieldProps<string> & { options: [value: string, name: string][] }): ReactNode {
  const isKnown = value === '' || options.some(([option]) => option === value);
  return (
    <select
      aria-label={label}
      className={value ? 'filter set' : 'filter'}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    >
      <option value="">{value ? `Any ${label.toLowerCase()}` : label}</option>
      {options.map(([option, name]) => (
        <option key={option} value={option}>
          {name}
        </option>
      ))}
      {!isKnown && <option>{value}</option>}
    </select>
  );
}
