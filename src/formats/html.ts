// A template tag that escapes whatever is put into it, unless that came from the tag itself.
import { visible } from './words.ts';

export interface Html {
  readonly markup: string;
}

type Insert = Html | Html[] | string | number | false;

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

function toMarkup(insert: Insert): string {
  if (insert === false) return '';
  if (Array.isArray(insert)) return insert.map(toMarkup).join('');
  if (typeof insert === 'object') return insert.markup;
  return visible(String(insert)).replace(/[&<>"']/g, (character) => ENTITIES[character] ?? '');
}

export function html(literals: TemplateStringsArray, ...inserts: Insert[]): Html {
  return { markup: String.raw({ raw: literals }, ...inserts.map(toMarkup)) };
}
