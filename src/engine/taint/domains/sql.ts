// Text in an SQL statement. Escaping protects only inside the quotes that it escapes, and MySQL reads a backslash in
// a string as an escape where standard SQL does not, so each dialect has facts of its own.
//
// Invariant: the verdicts `standard` and `mysql` come only from a harmless alphabet, or from quotes put around text
// that cannot close them.
//
// Example: removing `'` gives `single` and `mysqlSingle`, and `a='${x}'` turns them into the verdicts. In
// `a='${x}' and b='${y}'`, x may end in a backslash, so that y stands outside the quotes: `mysql` is lost.
import { all, Domain, undone, where } from './domain.ts';

const FACTS = [
  // It does no harm where it now stands.
  'standard',
  'mysql',
  // It cannot close such quotes.
  'single',
  'double',
  'backtick',
  'mysqlSingle',
  'mysqlDouble',
  // Its backslashes are gone or doubled.
  'noBackslash',
  // It brings no quotes of its own, which would close those right before it.
  'unquoted',
] as const;
type Fact = (typeof FACTS)[number] | 'checkedDecoded';

const isOpen = (text: string, quote: string): boolean => text.split(quote).length % 2 === 0;

export const sql = new Domain<Fact>({
  facts: [...FACTS, 'checkedDecoded'],
  harmless: FACTS,
  isSafe: (has, context) =>
    context === 'mysql' ? has('mysql') : has('standard') || (context !== 'standard_sql' && has('mysql')),

  limited({ lacks, hasWords }) {
    // Words alone are enough for `1 union select name from users`.
    const isInert = lacks(`'"(`) && !hasWords;
    return where<Fact>({
      standard: isInert,
      mysql: isInert,
      single: lacks("'"),
      mysqlSingle: lacks("'"),
      double: lacks('"'),
      mysqlDouble: lacks('"'),
      backtick: lacks('`'),
      noBackslash: lacks('\\'),
      unquoted: lacks("'") || lacks('"') || lacks('`'),
    });
  },
  escaped(characters, by) {
    if (by === 'requoting') return {};
    const slashes = characters.includes('\\');
    // Unless backslashes are escaped too, the sender's own takes the place of the escape.
    const inMysql = slashes || (['noBackslash'] as const);
    return {
      ...where({ unquoted: /['"`]/.test(characters) }),
      ...(slashes && { noBackslash: true, mysqlSingle: ['single'], mysqlDouble: ['double'] }),
      ...(characters.includes("'") && { mysqlSingle: inMysql, ...where({ single: by === 'doubling' }) }),
      ...(characters.includes('"') && { mysqlDouble: inMysql, ...where({ double: by === 'doubling' }) }),
      ...where({ backtick: characters.includes('`') && by === 'doubling' }),
    };
  },
  placed({ before }) {
    const also = /['"]%?$/.test(before) ? (['unquoted'] as const) : [];
    if (isOpen(before, "'")) return { standard: ['single', ...also], mysql: ['mysqlSingle', ...also] };
    if (isOpen(before, '"')) return { standard: ['double', ...also], mysql: ['mysqlDouble', ...also] };
    return isOpen(before, '`') ? { standard: ['backtick'], mysql: ['backtick'] } : {};
  },
  followed: { mysql: ['mysql', 'noBackslash'] },
  decoded: undone(FACTS),
  tagged: {
    sql_escaped: all(['single', 'double', 'mysqlSingle', 'mysqlDouble', 'noBackslash', 'unquoted']),
    sql_quoted: { ...all(FACTS), unquoted: false },
  },
});
