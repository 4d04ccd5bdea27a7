import { go } from './go/index.ts';
import { java } from './java/java.ts';
import { javascript } from './javascript/javascript.ts';
import type { Language } from './language.ts';
import { php } from './php/index.ts';
import { python } from './python/python.ts';
import { extensionOf } from './shebang.ts';
import { templates } from './templates/index.ts';

export const languages: Language[] = [java, javascript, python, go, php, templates];

/** `text`, or its start, tells the language of a script with no extension. */
export function languageOf(path: string, text = ''): Language | undefined {
  if (templates.templates?.claims(path)) return templates;
  const extension = extensionOf(path, text);
  return languages.find((language) => Object.hasOwn(language.grammars, extension));
}
