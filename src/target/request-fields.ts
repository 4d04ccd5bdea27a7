// What a request's fields ask for beyond its path: an action, as in `index.php?action=logout`, or a password.
import { namesDestructiveField, namesPassword, wordsOf } from '../platform/route-names.ts';
import type { TargetRequest } from './transport.ts';

type Field = [name: string, value: string];

const ACTION_KEY = /^(_?action|act|do|op|task|_method)$/i;
/** In a post, the button that was pressed often picks the action. */
const BUTTON_KEY = /^(submit|commit|intent)$/i;
const LOGOUT_KEY = /^log_?out$/i;
const MULTIPART_FIELD = /; name="([^"\r\n]{1,80})"\r\n\r\n([^\r\n]{0,100})/g;

function actionsIn(fields: Field[]): string[] {
  return fields.flatMap(([key, value]) => {
    if (ACTION_KEY.test(key)) return wordsOf(value);
    return LOGOUT_KEY.test(key) || namesDestructiveField(key) ? wordsOf(key) : [];
  });
}

function jsonFields(text: string): Field[] {
  const fields: Field[] = [];
  try {
    JSON.parse(text, (name, value) => {
      if (name && value !== false && value !== null)
        fields.push([name, typeof value === 'string' ? value : JSON.stringify(value)]);
      return value;
    });
  } catch {
    // What is no JSON has no fields.
  }
  return fields;
}

function bodyFields({ headers, body = '' }: TargetRequest): Field[] {
  const text = Buffer.from(body).toString();
  const type = headers?.['content-type'] ?? '';
  if (/multipart/i.test(type))
    return [...text.matchAll(MULTIPART_FIELD)].map(([, name = '', value = '']): Field => [name, value]);
  return /json/i.test(type) ? jsonFields(text) : [...new URLSearchParams(text)];
}

export function queryActions(url: URL): string[] {
  return actionsIn([...url.searchParams]);
}

export function bodyActions(request: TargetRequest): string[] {
  return actionsIn(bodyFields(request).map(([key, value]): Field => [BUTTON_KEY.test(key) ? 'action' : key, value]));
}

export function fillsPassword(request: TargetRequest): boolean {
  const fields = [...new URL(request.url).searchParams, ...bodyFields(request)];
  return fields.some(([name, value]) => value !== '' && namesPassword(name));
}
