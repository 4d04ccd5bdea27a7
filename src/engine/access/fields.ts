// What the names of data say: of a request's parts, of a caller's attributes, and of replies. No guard is known by name.
import { anyWord, wordsOf } from '../checks/words.ts';

const test =
  (pattern: RegExp) =>
  (name: string): boolean =>
    pattern.test(wordsOf(name));

const CREDENTIAL = /authorization|token|api_?key|auth|jwt|sess|(?:^|_)sid$|remember|access_key|secret|signature/;
const FORGERY = /[cx]srf|captcha|page_token|next_token/;
export const isCredential = (name: string): boolean => CREDENTIAL.test(wordsOf(name)) && !FORGERY.test(wordsOf(name));

/** What a session holds for visitors too. */
export const isVisitorsEntry = test(
  /[cx]srf|captcha|flash|cart|basket|locale|lang|theme|next|return|redirect|state|nonce|cookie|message|error|url|step|^(?:save|destroy|regenerate|clear|flush|invalidate|pop|start|options)$/,
);

export const isId = test(/(?:^|_)(?:id|pk|uuid|uid|guid)s?$|userid$/);
export const isOwnerId = test(/(?:^|_)(?:user|owner|customer|account|member|author|tenant)_?(?:id|uuid|name)$|^uid$/);

const ADMIN = 'admin|administrator|administration|sysadmin|superadmin|superuser|super|root|staff';
export const isAdministrative = test(anyWord(ADMIN));
export const isPrivilege = test(
  anyWord(
    `${ADMIN}|moderator|manager|role|perm|permission|permitted|privilege|privileged|authority|authorities|right|capability|` +
      'capabilities|can|cannot|level|rank|acl|granted|allowed|authori[sz]e|enforce',
  ),
);
/** A yes or no, as against a list or a name. */
export const isQuestion = test(
  new RegExp(
    `^(?:(?:user_|current_user_)?(?:is|has|can|cannot|may|check|allows?|enforce|in)(?:_|$)|(?:get_)?(?:is_)?(?:${ADMIN})$)`,
  ),
);
export const isDenying = test(/^(?:cannot|cant|denies|lacks)(?:_|$)|_(?:not|no|lower|less|below)(?:_|$)/);
export const isAnonymous = test(/^(?:is_)?(?:anonymous|guest)(?:_user)?$/);
/** A role that everyone with an account has. */
export const isOrdinary = test(
  /^(?:role_)?(?:user|member|customer|authenticated|is_authenticated\w*|basic|default|regular|normal)$/,
);
/** Says whether an account or a token is in order, and not what it may do. */
export const isStanding = test(
  /stat(?:us|e)|typ|token|method|scheme|alg|iss|aud|version|provider|source|purpose|kind|mode|env|locale|lang|password|^\d+$/,
);

export const isDenial = test(
  /unauthori[sz]ed|unauthenticated|forbidden|(?:access|permission)_denied|no_permission|not_(?:logged|log_?in|authenticated|authori[sz]ed|permitted)|(?:log_?in|authentication)_required|(?:please|must)_(?:be_)?(?:log|sign)/,
);
export const isFailure = test(
  /bad_request|not_found|internal_server|unprocessable|^(?:send_)?(?:error|fail|failed|failure)$/,
);
export const isAccount = test(/^(?:user|account|customer|profile|member)$/);
