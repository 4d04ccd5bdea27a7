import { unescape as unescapePath } from 'node:querystring';

/**
 * One spelling for all the URLs of a repo: `https://host/Team/App.git`, `git@host:team/app` and
 * `ssh://git@host:2222/team/app` are all `host/team/app`. A path or `file://` URL is the path.
 */
export function repoAddress(url: string): string {
  const text = url.trim();
  const scpLike = /^(?:[^@/]+@)?([^:/]+):(?!\/\/)(.+)$/.exec(text);
  const parsed = scpLike ? `ssh://${scpLike[1]}/${scpLike[2]?.replace(/^\//, '')}` : text;
  if (!URL.canParse(parsed)) return withoutSuffix(text);
  const { protocol, hostname, pathname } = new URL(parsed);
  if (protocol === 'file:') return withoutSuffix(unescapePath(pathname));
  return withoutSuffix(`${hostname}${pathname}`).toLowerCase();
}

function withoutSuffix(path: string): string {
  return path.replace(/\/$/, '').replace(/\/?\.git$/, '');
}
