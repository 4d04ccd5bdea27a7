import { nearest } from '../platform/nearest.ts';

const MAX_LISTED = 12;

/** Says that a branch is missing, and which there are. `refs` is git's listing of `refs/heads/`. */
export function noSuchBranch(branch: string, refs: string): string {
  const names = [...refs.matchAll(/refs\/heads\/(.+)$/gm)].map(([, name = '']) => name);
  const likeliest = [nearest(branch, names), 'main', 'master'].filter((name) => name && names.includes(name));
  const listed = [...new Set([...likeliest, ...names])].slice(0, MAX_LISTED);
  const more = names.length > listed.length ? ` and ${names.length - listed.length} more` : '';
  return `The repo has no branch "${branch}".${listed.length > 0 ? ` It has ${listed.join(', ')}${more}.` : ''}`;
}
