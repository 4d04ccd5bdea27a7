// What a route's name says about it. The traffic policy and the candidate sources share this vocabulary.

export function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** `/api/deleteUser` gives `api`, `delete` and `user`. */
export function wordsOf(name: string): string[] {
  return decoded(name)
    .replace(/([a-z0-9])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter(Boolean);
}

export function isParameter(segment: string): boolean {
  return segment.startsWith(':');
}

export function segmentsOf(path: string): string[] {
  return path.split('/').filter(Boolean);
}

/** The words of a path's fixed segments, joined by spaces. */
export function routeWords(path: string): string {
  return wordsOf(
    segmentsOf(path)
      .filter((segment) => !isParameter(segment))
      .join('/'),
  ).join(' ');
}

/** The path that is sent for a route, which leaves out the name of a GraphQL operation. */
export function servedPath(path: string): string {
  return path.replace(/#\w+$/, '');
}

/** `*` stands for one segment, or for the rest when it comes last. */
export function fitsSegments(template: string[], path: string[], prefix = false): boolean {
  if (prefix || template.at(-1) === '*' ? path.length < template.length : path.length !== template.length) return false;
  return template.every((segment, index) => segment === path[index] || segment === '*' || isParameter(segment));
}

/** Whether a concrete path fits a template, in any case and however it is escaped. */
export function fitsTemplate(template: string, path: string, { prefix = false } = {}): boolean {
  return fitsSegments(
    segmentsOf(servedPath(template).toLowerCase()),
    segmentsOf(path.toLowerCase()).map(decoded),
    prefix,
  );
}

const LOGOUT = /\b(log|sign) ?(out|off)\b|\bend ?session\b/;
const DESTROYS =
  /\b(del|drop|clear|flush|kill|wipe|erase|shut ?down|restart|reboot|(re)?seed|populate|migrate|(un)?install)\b|\b(delete|remove|destroy|purge|truncate)(?!d\b|ed\b)|erasure|\b(create|init|setup|reset|drop) ?(db|database|schema|tables)\b/;
const WRITES =
  /\b(add|set|send|apply|insert|modify|write|change|cancel|approve|reject|confirm|(de)?activate|enable|disable|toggle|(un)?subscribe|transfer|pay|refund|redeem|revoke|vote|ban|import|sync|reset)\b|\b(create|update|save)(?!d\b|s\b)/;

export function namesLogout(words: string): boolean {
  return LOGOUT.test(words);
}

/** It deletes data or stops the app. */
export function namesDestruction(words: string): boolean {
  return DESTROYS.test(words) || (/\breset\b/.test(words) && !/pass|forgot/.test(words));
}

/** A field that asks for that by being sent, such as `delete`, `_destroy` or `create_db`. */
export function namesDestructiveField(name: string): boolean {
  const words = wordsOf(name).join(' ');
  return (
    namesDestruction(words) && !/\b(token|code|key|at|date|time|off|down|reason|url)$|\bdrop ?(off|down)\b/.test(words)
  );
}

/** Of a name in lower case without separators. */
export const PASSWORD_NAME =
  /passw|passphrase|passcode|pwd|^(new|old|c|confirm|current|re|repeat|user)?(pw|pass)(\d|new|old|confirm|again)?$/;

/** Of a nested name, such as `user[password]`, the last part counts. */
export function namesPassword(name: string): boolean {
  const last = name.split(/[.[\]]/).findLast(Boolean) ?? '';
  return PASSWORD_NAME.test(wordsOf(last).join(''));
}

/** `POST /user` may as well change the caller, unless it is known to add an item. */
export function namesRegistration(words: string, addsItem = false): boolean {
  return (
    (addsItem && /\b(user|account)$/.test(words)) ||
    /\b(register|registration|sign ?up)\b|\b(users|accounts)$/.test(words)
  );
}

export function namesLogin(words: string): boolean {
  return /\b(log ?in|sign ?in|authenticate|sessions?|auth token)( php)?$/.test(words);
}

export function namesWrite(words: string): boolean {
  return WRITES.test(words) || namesDestruction(words);
}

export function isReadMethod(method: string): boolean {
  return method === 'GET' || method === 'HEAD' || method === 'OPTIONS';
}

/** Such as `error.log`, `access_log` or `app.log.2030-01-01`. */
export function namesLogFile(path: string): boolean {
  return /[._]log([.-][\d.-]+)?$/i.test(path);
}
