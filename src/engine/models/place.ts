// A place names a value at a library call, such as `arg0.sql`, `this[]` or `arg1(0)`. See docs/models.md.

export type Root =
  | { kind: 'this' | 'return' | 'target' | 'temp' | 'last' | 'thrown' }
  | { kind: 'file'; named: Root }
  | { kind: 'argument'; index: number; andLater: boolean }
  | { kind: 'keyword'; name: string }
  | { kind: 'keywords' }
  | { kind: 'splat' }
  | { kind: 'literal'; text: string };

export type Step =
  | { kind: 'field'; name: string }
  | { kind: 'element' | 'key' | 'append' | 'spread' | 'result' | 'receiver' | 'passed' | 'accepted' }
  | { kind: 'keyed'; by: Root }
  | { kind: 'parameter'; index: number };

export interface Path {
  root: Root;
  steps: Step[];
}

/** Alternatives, such as a position and a keyword for the same parameter. */
export type Place = Path[];

export interface Flow {
  from: Place;
  to: Place;
  /** The result is computed from the value, and is not the value itself. */
  derived: boolean;
}

const fixedSteps: Record<string, Step> = {
  '[]': { kind: 'element' },
  '[keys]': { kind: 'key' },
  '[+]': { kind: 'append' },
  '[...]': { kind: 'spread' },
  '[passed]': { kind: 'passed' },
  '()': { kind: 'result' },
  '(accepted)': { kind: 'accepted' },
  '(this)': { kind: 'receiver' },
};

function parseRoot(text: string): Root {
  if (text === 'this' || text === 'return' || text === 'target' || text === 'temp' || text === 'last') {
    return { kind: text };
  }
  if (text === 'thrown') return { kind: text };
  if (text.startsWith('file:')) return { kind: 'file', named: parseRoot(text.slice('file:'.length)) };
  if (text === 'args') return { kind: 'argument', index: 0, andLater: true };
  if (text === 'keywords' || text === 'splat') return { kind: text };
  const argument = /^arg(\d+)(\+?)$/.exec(text);
  if (argument) return { kind: 'argument', index: Number(argument[1]), andLater: argument[2] === '+' };
  if (/^\w+=$/.test(text)) return { kind: 'keyword', name: text.slice(0, -1) };
  if (/^'.*'$/.test(text)) return { kind: 'literal', text: text.slice(1, -1) };
  throw new Error(`"${text}" is not a place; use this, return, arg0, arg1+, args, last, name=, 'text' or target`);
}

function parseStep(text: string): Step {
  const fixed = fixedSteps[text];
  if (fixed) return fixed;
  const inner = text.slice(1, -1);
  if (text.startsWith('.')) return { kind: 'field', name: text.slice(1) };
  if (/^\[\d+\]$/.test(text)) return { kind: 'field', name: inner };
  if (/^\(\d+\)$/.test(text)) return { kind: 'parameter', index: Number(inner) };
  if (text.startsWith('[')) return { kind: 'keyed', by: parseRoot(inner) };
  throw new Error(`"${text}" is not a step; use .name, [], [0], [arg0], [keys], [+], [...], (0) or ()`);
}

export function parsePlace(text: string): Place {
  return text.split('|').map((alternative) => {
    const [, root = '', rest = ''] = /^('[^']*'|[^.[(]*)(.*)$/.exec(alternative.trim()) ?? [];
    const steps = rest.match(/\[[^\]]*\]|\([^)]*\)|\.[^.[(]+|.+/g) ?? [];
    return { root: parseRoot(root), steps: steps.map(parseStep) };
  });
}

export function parseFlow(text: string): Flow {
  const [, from, arrow, to] = /^(.+?)\s*([-~])>\s*(.+)$/.exec(text) ?? [];
  if (!from || !to) throw new Error(`"${text}" is not a flow; write "FROM -> TO" or "FROM ~> TO"`);
  return { from: parsePlace(from), to: parsePlace(to), derived: arrow === '~' };
}
