import { extname } from 'node:path';
import type { Language } from './language.ts';

export const languages: Language[] = [];

export function languageOf(path: string): Language | undefined {
  const extension = extname(path).toLowerCase();
  return languages.find((language) => Object.hasOwn(language.grammars, extension));
}
