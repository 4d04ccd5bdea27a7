// Reads the push payloads of GitHub, Gitea and GitLab, and the bare `{"ref": …}` of a hand-written hook.
import { z } from 'zod';
import { ServiceError } from '../../contract/errors.ts';
import { decodeText } from '../../platform/text.ts';
import { isBranchName, isCommitHash } from '../../repos/source.ts';

export interface Push {
  branch: string;
  /** Undefined when the sender names none; the branch's tip is then scanned. */
  commit: string | undefined;
  /** The URLs that the payload gives for its repo. */
  urls: string[];
}

const URL_FIELDS = ['clone_url', 'ssh_url', 'git_url', 'html_url', 'git_http_url', 'git_ssh_url', 'web_url', 'url'];

// The contract ignores every field but `ref`, so one of an unexpected shape is taken as absent.
const Described = z.record(z.string(), z.unknown()).catch({});
const Payload = z.looseObject({
  after: z.string().catch(''),
  repository: Described,
  project: Described,
});

/** The push, or the reason why this delivery calls for no scan. `eventName` is the sender's event header. */
export function readPush(body: Uint8Array, eventName: string | undefined): Push | { ignored: string } {
  const { ref, after, repository, project, deleted, zen } = parse(body);
  // A pipeline or branch-creation event has a `ref` too.
  if (eventName !== undefined && !/^(?:push|push hook|system hook)$/i.test(eventName)) {
    return { ignored: `"${eventName}" is not a push to a branch.` };
  }
  if (ref === undefined && (zen !== undefined || eventName !== undefined)) {
    return { ignored: 'This is a ping or another event that pushes nothing.' };
  }
  if (typeof ref !== 'string' || !/^refs\/.+\/./.test(ref)) {
    throw new ServiceError('bad_request', 'The body needs a "ref" of the form refs/heads/<branch>.');
  }
  if (ref.startsWith('refs/tags/')) return { ignored: `${ref} is a tag, not a branch.` };
  if (!ref.startsWith('refs/heads/')) return { ignored: `${ref} is not a branch.` };

  const branch = ref.slice('refs/heads/'.length);
  if (!isBranchName(branch)) throw new ServiceError('bad_request', 'ref: does not name a valid branch.');
  if (deleted === true || /^0+$/.test(after)) return { ignored: `The push deleted the branch ${branch}.` };
  const urls = [repository, project].flatMap((fields) => URL_FIELDS.map((name) => fields[name]));
  return {
    branch,
    commit: isCommitHash(after) ? after : undefined,
    urls: urls.filter((url) => typeof url === 'string'),
  };
}

function parse(body: Uint8Array): z.infer<typeof Payload> {
  const text = decodeText(body);
  // GitHub's default content type is a form with this one field.
  const json = text.startsWith('payload=') ? new URLSearchParams(text).get('payload') : text;
  try {
    return Payload.parse(JSON.parse(json ?? ''));
  } catch {
    // The parser's own message would quote the body.
    throw new ServiceError('bad_request', 'The body is not a JSON object.');
  }
}
