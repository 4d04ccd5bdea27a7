import { type ReactNode, useEffect, useRef, useState } from 'react';
import { TextField } from '../../components/forms.tsx';
import { type Fields, linesOf, listOf, pairsText, parsePairs, textOf, withField } from './profile-draft.ts';

/** Part of the profile, and how to replace it. */
export interface Part {
  fields: Fields;
  onChange(fields: Fields): void;
}

interface Labels {
  label: string;
  hint?: ReactNode;
  placeholder?: string;
}

interface ParsedProps extends Labels {
  initial: string;
  rows?: number;
  /** Throws when the text is not right. */
  accept(text: string): void;
}

/** Keeps the text as typed. While it does not parse, it says why and the form cannot be sent. */
export function ParsedField({ initial, accept, rows = 2, hint, ...labels }: ParsedProps): ReactNode {
  const [text, setText] = useState(initial);
  const [problem, setProblem] = useState('');
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => box.current?.querySelector('textarea')?.setCustomValidity(problem), [problem]);
  const change = (next: string): void => {
    setText(next);
    try {
      accept(next);
      setProblem('');
    } catch (error) {
      setProblem((error as Error).message);
    }
  };
  return (
    <div ref={box}>
      <TextField
        {...labels}
        code
        rows={Math.max(rows, Math.min(text.split('\n').length, 30))}
        value={text}
        onChange={change}
        hint={problem ? <span className="invalid">{problem}</span> : hint}
      />
    </div>
  );
}

type Props = Labels & { of: Part; name: string };

export function Text({ of, name, ...rest }: Props & { required?: boolean; code?: boolean }): ReactNode {
  return (
    <TextField
      code
      {...rest}
      value={textOf(of.fields[name])}
      onChange={(text) => of.onChange(withField(of.fields, name, text))}
    />
  );
}

export function Amount({ of, name, ...labels }: Props): ReactNode {
  return (
    <TextField
      type="number"
      {...labels}
      value={textOf(of.fields[name])}
      onChange={(text) => of.onChange(withField(of.fields, name, text && Number(text)))}
    />
  );
}

export function Lines({ of, name, ...labels }: Props): ReactNode {
  return (
    <ParsedField
      {...labels}
      initial={listOf(of.fields[name]).map(textOf).join('\n')}
      accept={(text) => of.onChange(withField(of.fields, name, linesOf(text)))}
    />
  );
}

export function Pairs({ of, name, ...labels }: Props): ReactNode {
  const [before] = useState(of.fields[name]);
  return (
    <ParsedField
      {...labels}
      initial={pairsText(before)}
      accept={(text) => of.onChange({ ...of.fields, [name]: parsePairs(text, before) })}
    />
  );
}
