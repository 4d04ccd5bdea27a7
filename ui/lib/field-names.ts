// The daemon's messages name fields as the API does. A page shows them by the labels of its forms.
const FIELDS: Record<string, string> = {
  source_url_or_path: 'Folder or URL',
  auth_ref: 'Token',
  i_own_this: 'I own this code',
  target_base_url: 'Base URL',
  local_llm_url: 'API base',
  local_llm_token: 'Server token',
  hosted_api_key: 'API key',
  'launch.mode': 'How it comes up',
  'launch.health': 'Health path',
  'launch.start': 'Start command',
  'launch.compose_file': 'Compose file',
  'launch.repo': 'Repo to start',
  'launch.build': 'Build commands',
  'launch.env': 'Environment',
  'launch.seed': 'Seed commands',
  'launch.reset': 'Reset commands',
  'limits.max_requests': 'Requests in a run',
  'limits.requests_per_second': 'Requests a second',
};
/** These are ordinary words too, so they count only at the start of a problem. */
const LEADING: Record<string, string> = {
  name: 'Name',
  branch: 'Branch',
  repo: 'Repo',
  roles: 'Roles',
  targets: 'Further origins',
  exclude: 'Paths never to request',
  read_only: 'Paths that only read',
  seeds: 'HAR or Postman seeds',
  openapi: 'OpenAPI descriptions',
};
const OF_ROLE: Record<string, string> = {
  name: 'Role name',
  tenant: 'Tenant',
  'login.path': 'Login path',
  'login.token': 'Token',
  'login.json': 'Login fields',
  'login.form': 'Login fields',
  'login.headers': 'Headers',
  'login.basic': 'HTTP Basic credentials',
  'login.steps': 'Steps',
  'login.command': 'Command',
  'login.kind': 'How it logs in',
};
const PHRASES: [RegExp, string][] = [
  [/with root=\./, 'under “More options”.'],
  [/add format=nuclei/, 'choose Nuclei as the format under “More options”'],
  [/with format=\./, 'under “More options”.'],
  [/(the project "[^"]*") \(proj-[\w-]+\)/, '$1'],
  [/, or null to forget it/, ', or choose “Forget the stored token”'],
];

const anyOf = (labels: Record<string, string>): string => Object.keys(labels).join('|').replaceAll('.', '\\.');
const LINE = String.raw`(?:[.[](\d+)\]?)?`;
const FIELD = new RegExp(String.raw`(?<!\] |/)\b(${anyOf(FIELDS)})\b${LINE}`, 'g');
const LEADING_FIELD = new RegExp(`(?<=^|[.;:] )(${anyOf(LEADING)})${LINE}(?=: )`, 'g');
const ROLE_FIELD = new RegExp(String.raw`\broles\.(\d+)\.(?:(${anyOf(OF_ROLE)})\b${LINE}|([\w.]+))`, 'g');

const labelled = (label: string | undefined, line?: string): string =>
  `“${label}”${line ? `, line ${Number(line) + 1}` : ''}`;

export function inWords(message: string, roleNames: string[] = []): string {
  return PHRASES.reduce((text, [phrase, words]) => text.replace(phrase, words), message)
    .replace(ROLE_FIELD, (_all, index, name, line, other) => {
      const role = roleNames[index] ? `The role ${roleNames[index]}` : `Role ${Number(index) + 1}`;
      return `${role}, ${other ? `${other} under “Edit as JSON”` : labelled(OF_ROLE[name], line)}`;
    })
    .replace(FIELD, (_all, name, line) => labelled(FIELDS[name], line))
    .replace(LEADING_FIELD, (_all, name, line) => labelled(LEADING[name], line))
    .replace(/(”(?:, line \d+)?): (?=is |must |has |differs |does )/g, '$1 ');
}
