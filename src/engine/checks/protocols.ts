// A weak hash that the other side of a protocol prescribes cannot be replaced.
import { Op } from '../ir/instructions.ts';
import type { CallSite, Fn } from '../resolve/entities.ts';
import { comparisonsOf } from './comparisons.ts';
import { affords, type Context } from './context.ts';
import { stringAt } from './origins.ts';
import { low, type Rating } from './verdict.ts';

/** Each with a text that code which speaks it must spell. */
const PROTOCOLS: [name: string, sign: RegExp][] = [
  ['the WebSocket handshake', /^258EAFA5-E914|^sec-websocket-/i],
  ['HTTP digest authentication', /\bqop\b|^digest realm/i],
  ['a checksum header', /^content-md5$|^x-(?:amz|oss|goog|ms|bz)-/i],
  ['Gravatar', /(?:gravatar\.com|libravatar\.org)\//i],
  ['a search for leaked passwords', /pwnedpasswords/i],
  ['OAuth 1', /^oauth_signature/],
  ['a stored password format', /^\{S?(?:SHA|MD5)\}|^\$(?:apr1|1|P)\$|^mysql_native_password$/],
  ["git's object ids", /^blob (?:%d|\{|$)/],
  ['BitTorrent', /^info_hash$|urn:btih/],
  ["a certificate's thumbprint", /^x5t$/],
];
const WEAK = /^(?:md5|sha-?1)$/i;
const STRONG = /^sha-?(?:256|384|512)$/i;

function textsOf(fn: Fn): string[] {
  const texts: string[] = [];
  for (let value = 0; value < fn.body.size; value++) {
    const op = fn.body.op(value);
    if (op === Op.Constant || op === Op.Store)
      texts.push(stringAt({ fn, value }) ?? (op === Op.Store ? fn.body.text(value) : ''));
  }
  return texts;
}

const protocolIn = (texts: unknown[]): string | undefined =>
  PROTOCOLS.find(([, sign]) => texts.some((text) => typeof text === 'string' && sign.test(text)))?.[0];

export function prescribed(context: Context, { fn }: CallSite): Rating | undefined {
  // A protocol's constants are often declared at the top of its file.
  const scopes = fn.parent && !fn.parent.parent ? [fn, fn.parent] : [fn];
  if (
    !affords(
      context,
      fn,
      scopes.reduce((sum, { body }) => sum + body.size, 0),
    )
  )
    return undefined;
  const protocol = protocolIn(scopes.flatMap(textsOf));
  if (protocol)
    return low('protocol', `The code around it seems to implement ${protocol}, which prescribes this hash.`);
  const choices = [...comparisonsOf(context, fn)].map(({ literal }) => stringAt(literal) ?? '');
  return choices.some((name) => WEAK.test(name)) && choices.some((name) => STRONG.test(name))
    ? low('protocol', 'It is one of several hashes, which the caller chooses by name.')
    : undefined;
}
