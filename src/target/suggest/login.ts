// Drafts how a role logs in, from the app's routes and from what its code names.
import type { Login, RequestLogin } from '../../contract/profile.ts';
import type { Endpoint, Input, Json } from '../../contract/surface.ts';
import { findRepoFiles, readRepoFile } from '../../platform/repo-file.ts';
import { namesPassword, routeWords, wordsOf } from '../../platform/route-names.ts';

/** A route that may be the login, with what a recording showed of it. */
export interface LoginLead extends Pick<Endpoint, 'method' | 'path' | 'inputs' | 'encoding'> {
  isRecorded?: boolean;
  tokenField?: string;
  /** The word before the token in `Authorization`. */
  scheme?: string;
}

export interface LoginDraft {
  /** Where it comes from. */
  note: string;
  loginOf(username: string, password: string): Login;
}

const SIGNS = {
  basic: /\.httpBasic\(|\bHTTPBasic(Auth|Credentials)\b|\.BasicAuth\(\)|\bBasicStrategy\b|basic-auth['"]|PHP_AUTH_USER/,
  springForm: /\.formLogin\(/,
  oauthForm: /\bOAuth2PasswordRequestForm\b/,
  bearer: /\bBearer\b|\bHTTPTokenAuth\b/,
  tokenScheme: /authentication\.TokenAuthentication\b|['"]Token ?['"] ?(\)|&&|\|\|)/,
};
type Sign = keyof typeof SIGNS;

const CODE_FILE = /^(?!.*(_test|\.test|\.spec|Tests?)\.\w+$).*\.([cm]?[jt]s|py|java|kt|go|php)$/;
const MAX_CODE_FILES = 3000;
/** The likeliest first. */
const LOGIN_WORDS = [
  /\b(log ?in|sign ?in|authenticate)\b/,
  /\b(sessions?|tokens?|auth|jwt)( (local|obtain|create|password))?$/,
];
const NO_LOGIN =
  /regist|sign ?up|reset|forgot|change|refresh|verify|confirm|revoke|oidc|saml|sso|ldap|callback|2fa|mfa|otp|social|google|github|facebook|apple/;
const IDENTITY =
  /^(user ?(name|id)?|e ?mail( address)?|login( name| id)?|name|account|identifier|identity|(user ?name|e ?mail) or .*)$/;

const leafOf = ({ name }: Input): string => wordsOf(name.replace(/^.*[.[]/, '')).join(' ');
const isSent = ({ location }: Input): boolean => location === 'body' || location === 'form';
const passwordOf = ({ inputs }: LoginLead): Input | undefined =>
  inputs.find((each) => isSent(each) && namesPassword(each.name));
const identityOf = ({ inputs }: LoginLead): Input | undefined =>
  inputs.find((each) => isSent(each) && IDENTITY.test(leafOf(each)));

async function signsIn(root: string): Promise<Set<Sign>> {
  const signs = new Set<Sign>();
  for (const path of (await findRepoFiles(root, CODE_FILE)).slice(0, MAX_CODE_FILES)) {
    const code = (await readRepoFile(root, path)) ?? '';
    for (const [sign, pattern] of Object.entries(SIGNS)) if (pattern.test(code)) signs.add(sign as Sign);
  }
  return signs;
}

function likeliestLogin(leads: LoginLead[]): LoginLead | undefined {
  const nameRank = ({ path }: LoginLead): number => LOGIN_WORDS.findIndex((words) => words.test(routeWords(path)));
  const rank = (lead: LoginLead): number =>
    (passwordOf(lead) ? (lead.isRecorded ? 0 : 100) : 200) +
    ((nameRank(lead) + 3) % 3) * 20 +
    (/admin/.test(lead.path) ? 10 : 0) +
    lead.path.split('/').length;
  return (
    leads
      .filter(({ method, path }) => method === 'POST' && !/[:*#]/.test(path) && !NO_LOGIN.test(routeWords(path)))
      // A recording shows a login by its two fields, whatever the language of its address.
      .filter(
        (lead) =>
          nameRank(lead) >= 0 || (lead.isRecorded && passwordOf(lead) && lead.inputs.filter(isSent).length <= 3),
      )
      .toSorted((a, b) => rank(a) - rank(b))[0]
  );
}

function nested(fields: [dotted: string, value: string][]): Record<string, Json> {
  const keys = [...new Set(fields.map(([name]) => name.replace(/\..*/, '')))];
  const below = (key: string): typeof fields =>
    fields.flatMap(([name, value]) => (name.startsWith(`${key}.`) ? [[name.slice(key.length + 1), value]] : []));
  return Object.fromEntries(
    keys.map((key) => [
      key,
      below(key).length > 0 ? nested(below(key)) : (fields.find(([name]) => name === key)?.[1] ?? ''),
    ]),
  );
}

/** What else the route insists on, such as a name for the device. */
function otherFields(lead: LoginLead): [string, string][] {
  return lead.inputs
    .filter(
      (input) =>
        isSent(input) &&
        input.required &&
        input !== passwordOf(lead) &&
        (!passwordOf(lead) || input !== identityOf(lead)),
    )
    .map(({ name, examples }) => [name, String(examples[0] ?? 'assayer')]);
}

function bodyOf(isForm: boolean, fields: [string, string][]): Pick<RequestLogin, 'form' | 'json'> {
  if (fields.length === 0) return {};
  return isForm ? { form: Object.fromEntries(fields) } : { json: nested(fields) };
}

export async function draftLogin(leads: LoginLead[], root: string): Promise<LoginDraft | undefined> {
  const signs = await signsIn(root);
  const found = likeliestLogin(leads);
  const scheme =
    leads.find((lead) => lead.scheme && lead.scheme !== 'Basic')?.scheme ??
    (signs.has('tokenScheme') ? 'Token' : 'Bearer');
  const token = {
    token: found?.tokenField ?? 'auto',
    ...(scheme !== 'Bearer' && { token_header: `Authorization: ${scheme} {token}` }),
  };
  const usesBasic = signs.has('basic') || leads.some((lead) => lead.scheme === 'Basic');
  if (usesBasic && !(found && passwordOf(found)) && !signs.has('springForm')) {
    const path = signs.has('bearer') ? found?.path : undefined;
    const body = found && bodyOf(found.encoding === 'form', otherFields(found));
    return {
      note: `The app takes HTTP Basic credentials${path ? `, and seems to give a token for them at POST ${path}` : ''}.`,
      loginOf: (username, password) =>
        path
          ? { kind: 'request', path, basic: { username, password }, ...body, ...token }
          : { kind: 'headers', basic: { username, password } },
    };
  }
  // Spring Security answers this route itself.
  const lead =
    found ?? (signs.has('springForm') ? { method: 'POST', path: '/login', inputs: [], encoding: 'form' } : undefined);
  if (!lead) return undefined;
  const { path } = lead;
  const secret = passwordOf(lead);
  const hasPage = leads.some((each) => each.method === 'GET' && each.path === path) && !/\bapi\b/.test(path);
  const isForm = lead.encoding
    ? lead.encoding !== 'json'
    : secret?.location === 'form' || hasPage || (!secret && signs.has('oauthForm'));
  const names = [identityOf(lead)?.name ?? 'username', secret?.name ?? 'password'] as const;
  return {
    note: `The login is POST ${path}, ${lead.isRecorded ? 'as recorded' : secret ? 'with the fields that the source names' : 'whose fields are a guess'}.`,
    loginOf(username, password) {
      const fields: [string, string][] = [
        [names[0], username],
        [names[1], password],
        ...(secret ? otherFields(lead) : []),
      ];
      return {
        kind: 'request',
        path,
        ...bodyOf(isForm, fields),
        ...(!hasPage && token),
      };
    },
  };
}
