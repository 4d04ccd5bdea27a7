// What one caller's reply to another's valid request shows, by its content. A status of 200 may be a refusal too.
import type { Cell } from '../../target/access-record.ts';
import { isSuccess, type Reply } from '../../target/transport.ts';
import { isDenied, isNotice, showsLoginForm } from '../attempts/health.ts';
import { ownWordsOf } from './likeness.ts';

const SAME_SHARE = 0.9;

export interface Yardstick {
  owner: string;
  /** The reply to the role whose request it is. */
  owned: Reply;
  /** Its reply for something that does not exist, which is fetched only if needed. */
  ofMissing(): Promise<Reply>;
  picksObject: boolean;
}

export async function judgeReplay(reply: Reply, { owner, owned, ofMissing, picksObject }: Yardstick): Promise<Cell> {
  const { status } = reply;
  if (isDenied(reply)) return { access: 'denied', evidence: `It was turned away (${status}).` };
  if (isNotice(reply) || (showsLoginForm(reply) && !showsLoginForm(owned)))
    return { access: 'denied', evidence: `It got a notice or a login form (${status}).` };
  if (reply === owned) return { access: 'allowed', evidence: `Its request was served (${status}).` };
  if (status >= 500 || status === 429) return { access: null, evidence: `The request failed (${status}).` };
  if (!isSuccess(reply)) return { access: 'denied', evidence: `It got ${status} where "${owner}" gets the content.` };

  const words = ownWordsOf(reply);
  const generic = ownWordsOf(await ofMissing());
  const distinctive = [...ownWordsOf(owned)].filter((word) => !generic.has(word));
  if (distinctive.length === 0 && generic.size > 0)
    return { access: null, evidence: 'The route answers as a missing one does, so it has no content to tell by.' };
  if (distinctive.filter((word) => words.has(word)).length >= distinctive.length * SAME_SHARE)
    return { access: 'allowed', evidence: `It got the content that "${owner}" gets (${status}).` };
  const isAsMissing = [...words].every((word) => generic.has(word));
  if (isAsMissing && (picksObject || words.size > 0))
    return { access: 'denied', evidence: `It got what a request for a missing object gets (${status}).` };
  return picksObject
    ? { access: null, evidence: `It got neither what "${owner}" gets nor what a missing object gives (${status}).` }
    : { access: 'allowed', evidence: `It got other content than "${owner}" (${status}).` };
}
