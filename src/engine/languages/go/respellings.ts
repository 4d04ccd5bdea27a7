// Valid Go that the grammar refuses.
import { closersIn, drop, type Respelling } from '../respelling.ts';

const NAMED_TYPE = /^\**\w+(?:\.\w+)?(?:\[[A-Za-z*][\w.,* [\]]*\])?$/;
const SPELT_TYPE = /^\**(?:\[|map\[|chan\b|<-\s*chan\b|func\b|struct\b|interface\b)/;

/** `[]int` and `struct{}` are types; `[]int{1}` and `[]byte(s)` are values. */
function isType(argument: string): boolean {
  if (NAMED_TYPE.test(argument)) return !/^\d/.test(argument);
  if (!SPELT_TYPE.test(argument)) return false;
  if (argument.endsWith(')')) return /\bfunc\b/.test(argument) && !argument.includes('{');
  return !argument.endsWith('}') || /\b(?:struct|interface) ?\{[^{}]*\}$/.test(argument);
}

/** The grammar gives `new` a type alone. Under another name it is a call like any other. */
const newOfValue: Respelling = (text) => {
  const closerOf = closersIn(text);
  return text.replace(/\bnew(?=\()/g, (name, at: number) => {
    const close = closerOf(at + name.length);
    return isType(text.slice(at + name.length + 1, Math.max(close, 0)).trim()) ? name : '___';
  });
};

export const GO_RESPELLINGS: Respelling[] = [
  newOfValue,
  // A method's own type parameters.
  drop(/\[(?<=^func \([^()\n]{1,200}\) \w{1,100}\[)[^()\n]{1,300}\](?=\()/gm),
];
