// What a repo's source fields mean, and which are refused.
import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { isLocalKind, type RepoSource } from '../contract/repo.ts';
import { rememberSecret } from '../platform/redact.ts';
import { envNameOf, resolveSecret } from '../platform/secret-ref.ts';
import { GitError } from './git.ts';

const HOSTS: Record<string, string> = { github: 'github.com', gitlab: 'gitlab.com' };
const OWNER_AND_NAME = /^\w[\w.-]*(\/[\w.-]+)+\/?$/;
const GIT_URL = /^(https?|ssh|git|git\+ssh):\/\/[^\s/-]|^file:\/\/|^[^\s/:-][^\s/:]*:(?!:|\/\/)./i;
/** GitHub and GitLab also take a token in place of the user name. */
const PASSWORD_IN_URL = /^(?!file:)[\w+]+:\/\/(?:[^/:]*:[^/]*|(?:gh[pousr]_|github_pat_|glpat-)[^/]*|[\da-z]{40,})@/i;
/** A repo's address needs neither, and a token goes by many names in them. */
const QUERY_OR_FRAGMENT = /^https?:[^?#]*[?#]/i;

/** git's rules for a ref name, and no leading dash, which git would read as an option. */
export function isBranchName(name: string): boolean {
  return name !== '' && !/^[-/]|[\p{Cc} ~^:?*[\\]|\.\.|@\{|\/\/|(^|\/)\.|\.lock(\/|$)|[/.]$|^@$/u.test(name);
}

export function isCommitHash(text: string): boolean {
  return /^[\da-f]{40}$/i.test(text);
}

/** `main` from either `main` or `refs/heads/main`; null for none. */
export function branchNameOf(branch: string | null | undefined): string | null {
  return branch?.replace(/^refs\/heads\//, '') || null;
}

/** A path that begins with `~` or is relative becomes absolute, so that it means the same after a restart. */
export function absoluteLocation({ source_kind: kind, source_url_or_path: location }: RepoSource): string {
  const isPath = isLocalKind(kind) || /^(~|\.\.?)\//.test(location);
  if (!isPath || isAbsolute(location)) return location;
  return /^~(\/|$)/.test(location) ? join(homedir(), location.slice(1)) : resolve(location);
}

/** Why this source cannot be used; null when it can. Never quotes what may be a secret. */
export function problemOf(source: RepoSource): string | null {
  const branch = branchNameOf(source.branch);
  if (branch !== null && !isBranchName(branch)) return `branch: "${branch}" is not a valid branch name.`;
  if (source.auth_ref && !/^env:[A-Za-z_]\w*$/.test(source.auth_ref)) {
    return 'auth_ref: must be env:NAME, naming an environment variable of the daemon that holds the token.';
  }
  if (isLocalKind(source.source_kind)) return null;
  const url = remoteUrlOf(source);
  if (PASSWORD_IN_URL.test(url)) {
    return 'source_url_or_path: must not hold a password or token. Put it in an environment variable and name that in auth_ref.';
  }
  if (QUERY_OR_FRAGMENT.test(url)) {
    return 'source_url_or_path: must not hold "?" or "#". Put a token in an environment variable and name that in auth_ref.';
  }
  if (isAbsolute(url) || (GIT_URL.test(url) && (!/^https?:/i.test(url) || URL.canParse(url)))) return null;
  const short = source.source_kind === 'git' ? '' : 'owner/name, ';
  return `source_url_or_path: must be ${short}an https, http, ssh, git or file URL, or an absolute path.`;
}

/** The URL that git is given, with `owner/name` written out for the hosted kinds. */
export function remoteUrlOf(source: RepoSource): string {
  const location = absoluteLocation(source);
  const host = HOSTS[source.source_kind];
  if (!host || !OWNER_AND_NAME.test(location)) return location;
  return withGitSuffix(`https://${host}/${location.replace(`${host}/`, '')}`);
}

/** GitLab redirects an address without it, and a request with a token follows no redirect. */
export function withGitSuffix(url: string): string {
  return url.replace(/(\.git)?\/?$/, '.git');
}

/** git settings that present the token that `auth_ref` names, either alone or as `user:token`. */
export function credentialsOf(source: RepoSource): Record<string, string> {
  if (!source.auth_ref) return {};
  const secret = resolveSecret(source.auth_ref)?.trim();
  if (!secret) throw new GitError(`auth_ref: the environment has no ${envNameOf(source.auth_ref)}.`);
  const user = source.source_kind === 'gitlab' ? 'oauth2' : 'x-access-token';
  const basic = Buffer.from(secret.includes(':') ? secret : `${user}:${secret}`).toString('base64');
  rememberSecret(basic);
  // After a redirect git would send the header on to the new host.
  return { 'http.extraHeader': `Authorization: Basic ${basic}`, 'http.followRedirects': 'false' };
}
