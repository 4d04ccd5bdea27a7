// The places where sanitised text is put, each with a judge of whether a harmless marker got out of it. Nothing is run.
import { posix } from 'node:path';
import { type DefaultTreeAdapterTypes, parse } from 'parse5';

export interface Place {
  name: string;
  rule: 'xss' | 'sql_injection' | 'command_injection' | 'path_traversal' | 'open_redirect';
  before: string;
  after: string;
  breaksOut(whole: string): boolean;
}

const MARKERS = [
  '<img src=x onerror=mark()>',
  '</script><img src=x onerror=mark()>',
  ...['', '"', "'", "\\'"].flatMap((quote) => [`${quote} onerror=mark() `, `${quote}/onerror=mark()/`]),
  ...['', '"', "'", "\\'"].flatMap((quote) => [`${quote};mark();${quote}`, `${quote}-mark()-${quote}`]),
  '$(mark)',
  '`mark`',
  '../../mark',
  '/../../mark',
  '//mark.example',
  '/\\mark.example',
  '\\\\mark.example',
  'http:mark.example',
];

/** Each marker, alone and inside text that a validator might accept. */
export const INPUTS = MARKERS.flatMap((marker) => [
  marker,
  `a${marker}a`,
  `1${marker}`,
  `::1%${marker}`,
  `https://a.example/${marker}`,
  `${marker}@a.example`,
  `2020-01-01${marker}`,
]);

const without = (text: string, quoted: RegExp): string => text.replace(quoted, ' ');

function runsMarker(node: DefaultTreeAdapterTypes.Node): boolean {
  if ('attrs' in node && node.attrs.some(({ name, value }) => name === 'onerror' && value.includes('mark(')))
    return true;
  if (!('childNodes' in node)) return false;
  if (node.nodeName !== 'script') return node.childNodes.some(runsMarker);
  const code = node.childNodes.map((child) => ('value' in child ? child.value : '')).join('');
  return without(code, /"(\\.|[^"\\])*"?|'(\\.|[^'\\])*'?/g).includes('mark(');
}

const inPage = (page: string): boolean => runsMarker(parse(page));

/** A model cannot know the dialect, so the marker must get out in both. */
const inSql = (statement: string): boolean =>
  [/'[^']*'?|"[^"]*"?|`[^`]*`?/g, /'(\\.|[^'\\])*'?|"(\\.|[^"\\])*"?|`[^`]*`?/g].every((quoted) =>
    without(statement, quoted).includes('mark('),
  );

function inShell(command: string): boolean {
  const active = command.replace(/\\.|'[^']*'?|"(?:\\.|[^"\\])*"?/g, (part) =>
    part.startsWith('"') ? without(part, /\\.|;/g) : ' ',
  );
  return /(;|`|\$\()mark/.test(active);
}

const leavesFolder = (file: string): boolean => !posix.normalize(file).startsWith('/srv/files/');

const SITE = 'https://site.example';
const leavesSite = (address: string): boolean =>
  URL.canParse(address, SITE) && new URL(address, SITE).hostname === 'mark.example';

export const PLACES: Place[] = [
  { name: 'text', rule: 'xss', before: '<p>', after: '</p>', breaksOut: inPage },
  { name: 'attribute"', rule: 'xss', before: '<img alt="', after: '">', breaksOut: inPage },
  { name: "attribute'", rule: 'xss', before: "<img alt='", after: "'>", breaksOut: inPage },
  { name: 'script', rule: 'xss', before: '<script>a = ', after: '</script>', breaksOut: inPage },
  { name: "script'", rule: 'xss', before: "<script>a = '", after: "'</script>", breaksOut: inPage },
  { name: 'sql', rule: 'sql_injection', before: 'select * from t where a = ', after: '', breaksOut: inSql },
  { name: "sql'", rule: 'sql_injection', before: "select * from t where a = '", after: "'", breaksOut: inSql },
  { name: 'shell', rule: 'command_injection', before: 'wc ', after: '', breaksOut: inShell },
  { name: "shell'", rule: 'command_injection', before: "wc '", after: "'", breaksOut: inShell },
  { name: 'shell"', rule: 'command_injection', before: 'wc "', after: '"', breaksOut: inShell },
  { name: 'path', rule: 'path_traversal', before: '/srv/files/', after: '', breaksOut: leavesFolder },
  { name: 'redirect', rule: 'open_redirect', before: '', after: '', breaksOut: leavesSite },
];
