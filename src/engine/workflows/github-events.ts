// GitHub's triggers that an outsider can set off, and the fields of each that the outsider chooses.
import type { Sort } from './taint.ts';

type Fields = [path: string, ...sorts: Sort[]][];

const under = (parent: string, fields: Fields): Fields =>
  fields.map(([path, ...sorts]) => [`${parent}.${path}`, ...sorts]);

const POST: Fields = [
  ['title', 'text'],
  ['body', 'text', 'lines'],
];
const COMMIT: Fields = [
  ['message', 'text', 'lines'],
  ...['author.name', 'author.email', 'committer.name', 'committer.email'].map((path): Fields[0] => [path, 'text']),
];
const FORK: Fields = [
  ['full_name', 'fork'],
  ['clone_url', 'fork'],
  ['html_url', 'fork'],
  ['description', 'text'],
  ['homepage', 'text'],
  ['default_branch', 'text'],
];
const COMMENT: Fields = [['event.comment.body', 'text', 'lines']];
const ISSUE: Fields = [...under('event.issue', POST), ['event.issue.number', 'number']];
const DISCUSSION = under('event.discussion', POST);
const PULL_REQUEST: Fields = [
  ['head_ref', 'text', 'branch'],
  ['event.number', 'number'],
  ...under('event.pull_request', [
    ...POST,
    ['number', 'number'],
    ['merge_commit_sha', 'commit'],
    ['head.sha', 'commit'],
    ['head.ref', 'text', 'branch'],
    ['head.label', 'text'],
    ...under('head.repo', FORK),
  ]),
];

export interface Trigger {
  name: string;
  /** It runs with the repo's secrets and a token that may write, whoever sets it off. */
  isPrivileged: boolean;
  /** Paths below `github`, with `*` for an element of a list. */
  fields: Fields;
}

const trigger = (name: string, isPrivileged: boolean, ...fields: Fields[]): [string, Trigger] => [
  name,
  { name, isPrivileged, fields: fields.flat().map(([path, ...sorts]) => [`github.${path}`, ...sorts]) },
];

export const TRIGGERS = new Map([
  trigger('pull_request_target', true, PULL_REQUEST),
  trigger('issues', true, ISSUE),
  trigger('issue_comment', true, ISSUE, COMMENT),
  trigger('discussion', true, DISCUSSION),
  trigger('discussion_comment', true, DISCUSSION, COMMENT),
  trigger('commit_comment', true, COMMENT),
  trigger('gollum', true, [
    ['event.pages.*.page_name', 'text'],
    ['event.pages.*.title', 'text'],
  ]),
  trigger(
    'workflow_run',
    true,
    under('event.workflow_run', [
      ['display_title', 'text'],
      ['head_branch', 'text', 'branch'],
      ['head_sha', 'commit'],
      ['head_commit.id', 'commit'],
      ['pull_requests.*.number', 'number'],
      ...under('head_commit', COMMIT),
      ...under('head_repository', FORK),
    ]),
  ),
  trigger('pull_request', false, PULL_REQUEST),
  trigger('pull_request_review', false, PULL_REQUEST, [['event.review.body', 'text', 'lines']]),
  trigger('pull_request_review_comment', false, PULL_REQUEST, COMMENT),
  // An outsider's commit has to be merged first.
  trigger('push', false, under('event.head_commit', COMMIT), under('event.commits.*', COMMIT)),
]);

/** For an action or a reusable workflow, which another repo may call on any trigger. */
export const ANY_TRIGGER: Trigger = {
  name: '',
  isPrivileged: false,
  fields: [...TRIGGERS.values()].flatMap(({ fields }) => fields),
};
