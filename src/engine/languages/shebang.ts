import { extname } from 'node:path';

const EXTENSION_BY_INTERPRETER: [RegExp, string][] = [
  [/^(?:ts-node(?:-\w+)?|tsx|deno|bun)$/, '.ts'],
  [/^(?:node(?:js)?|babel-node|zx)$/, '.js'],
  [/^(?:(?:python|pypy)[\d.]*|uv)$/, '.py'],
  [/^php[\d.]*(?:-cgi)?$/, '.php'],
  [/^(?:ba|da|k|z)?sh$/, '.sh'],
  [/^ruby[\d.]*$/, '.rb'],
  [/^perl[\d.]*$/, '.pl'],
];

/** In lower case. A script that has none takes the one that its `#!` line stands for, given the start of its text. */
export function extensionOf(path: string, text = ''): string {
  const own = extname(path).toLowerCase();
  if (own !== '' || !text.startsWith('#!')) return own;
  // The interpreter may follow `env`, its flags or a runner such as `npx`.
  const programs = (/^#!(.{0,200})/.exec(text)?.[1] ?? '').split(/[\s/]+/);
  return EXTENSION_BY_INTERPRETER.find(([name]) => programs.some((program) => name.test(program)))?.[1] ?? '';
}
