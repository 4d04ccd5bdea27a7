import { type ChildResult, inheritEnv, runChild } from '../platform/child.ts';
import { redact } from '../platform/redact.ts';

export interface GitOptions {
  cwd?: string;
  /** Passed through the environment, so it is neither saved nor shown in a process list. */
  config?: Record<string, string>;
  signal?: AbortSignal;
  timeoutMs?: number;
}

/** The operator's SSH keys, proxy and certificate authorities. */
const NETWORK_ENV = [
  ...['HOME', 'XDG_CONFIG_HOME', 'SSH_AUTH_SOCK', 'GIT_SSH_COMMAND', 'GIT_SSL_CAINFO', 'SSL_CERT_FILE', 'SSL_CERT_DIR'],
  ...['http_proxy', 'https_proxy', 'no_proxy', 'HTTPS_PROXY', 'NO_PROXY'],
];

/** No prompt, no stored credential, no program of the repo's choosing, and files exactly as committed. */
const SAFE_CONFIG = {
  'credential.helper': '',
  'core.askPass': '',
  'core.hooksPath': '/dev/null',
  'core.fsmonitor': 'false',
  'core.autocrlf': 'false',
  'gc.autoDetach': 'false',
};

export class GitError extends Error {}

/** Runs git and reports how it ended. Throws only when it could not run to its end. */
export async function tryGit(args: string[], options: GitOptions = {}): Promise<ChildResult> {
  const config = Object.entries({ ...SAFE_CONFIG, ...options.config });
  const env: NodeJS.ProcessEnv = {
    ...inheritEnv(...NETWORK_ENV),
    LC_ALL: 'C',
    GIT_ALLOW_PROTOCOL: 'file:git:http:https:ssh',
    GIT_TERMINAL_PROMPT: '0',
    GIT_LFS_SKIP_SMUDGE: '1',
    GIT_CONFIG_COUNT: String(config.length),
  };
  for (const [index, [key, value]] of config.entries()) {
    env[`GIT_CONFIG_KEY_${index}`] = key;
    env[`GIT_CONFIG_VALUE_${index}`] = value;
  }
  // From `/`, git never takes on the settings of a repo that the daemon happened to start in.
  const { cwd = '/', signal, timeoutMs } = options;
  const result = await runChild('git', ['-C', cwd, ...args], { env, signal, timeoutMs });
  signal?.throwIfAborted();
  if (result.startError) throw new GitError(`git could not start (${result.startError.message}). Is it installed?`);
  if (result.timedOut) throw new GitError(`git ${args[0]} timed out after ${(timeoutMs ?? 0) / 1000} s.`);
  return result;
}

export function failureOf(command: string, result: ChildResult): GitError {
  const cause = redact(result.stderr).trim().replace(/\s+/g, ' ').slice(-1000) || `exit status ${result.exitCode}`;
  const hint = /could not read (Username|Password)|Authentication failed/.test(cause)
    ? ' Check the URL, and give auth_ref a token that may read the repo.'
    : '';
  return new GitError(`git ${command} failed: ${cause}${hint}`);
}

/** Runs git and gives its output, or throws what it complained of. */
export async function git(args: string[], options: GitOptions = {}): Promise<string> {
  const result = await tryGit(args, options);
  if (result.exitCode !== 0) throw failureOf(args[0] ?? '', result);
  return result.stdout.trimEnd();
}
