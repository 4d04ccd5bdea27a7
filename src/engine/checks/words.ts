// What a name says about its value. The patterns read names as `wordsOf` spells them.

const MAX_NAME_LENGTH = 200;
const MAX_REMEMBERED = 20_000;
const spelt = new Map<string, string>();

/** `dbPassword`, `DB_PASSWORD` and `db.password` all give `db_password`. */
export function wordsOf(name: string): string {
  let words = spelt.get(name);
  if (words === undefined) {
    if (spelt.size >= MAX_REMEMBERED) spelt.clear();
    words = spell(name);
    spelt.set(name, words);
  }
  return words;
}

function spell(name: string): string {
  return name
    .slice(-MAX_NAME_LENGTH)
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3_$2$4')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '_')
    .replace(/^_|_$/g, '');
}

/** Matches any of these as whole words. */
export const anyWord = (words: string): RegExp => new RegExp(`(?:^|_)(?:${words})s?\\d?(?:_|$)`);

/** The word that an `anyWord` pattern finds, for a message. The rest may be any source text, so it is never quoted. */
export const wordIn = (words: string, pattern: RegExp): string | undefined =>
  pattern.exec(words)?.[0].replace(/^_|_$/g, '');

const KEY_USES =
  'api|secret|private|access|signing|sign|encryption|encrypt|crypto|aes|auth|jwt|hmac|master|app|license';
const PASSWORD =
  /(?:password|passwd|passphrase|(?:^|_)(?:pwd|pass|pw))(?:_?\d|_(?:new|old|conf|confirm|confirmation|curr|current))?$/;
const KEY = new RegExp(`(?:secret|(?:^|_)(?:${KEY_USES}|secret_\\w+)_?key|secret_key_base)(?:_?\\d)?$`);
const TOKEN = /(?:token|credentials?|authorization)$/;
/** A flag, an action, a label or a digest: about a secret, and not one. */
const ABOUT = anyWord(
  'is|has|show|hide|use|need|require|required|allow|enable|invalid|incorrect|wrong|missing|empty|error|err|msg|label|' +
    'forgot|forget|change|update|enter|hashed|hash|encrypted|encoded|masked|public|publishable|csrf|xsrf|page|next|' +
    'field|column|param|attr|header|prop|property|pref|type|action|event|route|url|path|first|second|render|template|tpl|view|subject|by|without|no',
);

export type SecretSort = 'password' | 'key' | 'token';

export const mentionsSecret = (text: string): boolean =>
  /pass|pw|secret|key|token|credential|authorization/i.test(text);

export function secretSortOf(name: string): SecretSort | undefined {
  if (!mentionsSecret(name)) return undefined;
  const words = wordsOf(name);
  if (ABOUT.test(words)) return undefined;
  return PASSWORD.test(words) ? 'password' : KEY.test(words) ? 'key' : TOKEN.test(words) ? 'token' : undefined;
}

export const isPasswordName = (name: string): boolean => secretSortOf(name) === 'password';

const NOT_DEPLOYED = anyWord(
  'dev|develop|development|local|test|testing|unittest|e2e|ci|debug|example|sample|dist|template|mock|demo',
);

/** For a file name or a class name, such as `application-dev.yml` or `TestingConfig`. */
export const isForDevelopment = (name: string): boolean => NOT_DEPLOYED.test(wordsOf(name.replace(/^.*\//, '')));

const GATE = anyWord(
  'auth|authn|authz|authenticated?|authentication|authori[sz]ed?|authori[sz]ation|login|logged|signed_in|jwt|token|session_required|' +
    'guard|protect|protected|secured|permission|role|admin|staff|passport|deny|acl|current_user|passes_test|require_user|api_key|policy|access',
);

/** For middleware whose code is out of sight, and for the count of guards that stored findings hold. */
export const namesGate = (written: string): boolean => GATE.test(wordsOf(written));
