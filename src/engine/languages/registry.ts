import { extname } from 'node:path';
import { go } from './go/index.ts';
import { java } from './java/java.ts';
import { javascript } from './javascript/javascript.ts';
import type { Language } from './language.ts';
import { php } from './php/index.ts';
import { python } from './python/python.ts';
import { templates } from './templates/index.ts';

export const languages: Language[] = [java, javascript, python, go, php, templates];

export function languageOf(path: string): Language | undefined {
  if (templates.templates?.claims(path)) return templates;
  const extension = extname(path).toLowerCase();
  return languages.find((language) => Object.hasOwn(language.grammars, extension));
}
