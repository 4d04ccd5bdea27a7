// A weak hash or generator matters by what it is used for, which the names around it tell.
import { Op, Shape } from '../ir/instructions.ts';
import type { Fn } from '../resolve/entities.ts';
import { type Context, sourceAt } from './context.ts';
import type { Match } from './modelled.ts';
import { argumentsPassed, type Located, namesOf, originsOf } from './origins.ts';
import { purposesOf, usesOf } from './uses.ts';
import { low, medium, type Verdict } from './verdict.ts';
import { anyWord, isPasswordName, wordsOf } from './words.ts';

const MUST_NOT_BE_GUESSED = anyWord(
  'token|password|passwd|pwd|passcode|secret(?=$|_key)|nonce|salt|otp|totp|pin|csrf|xsrf|captcha|iv|credential|cookie|remember_me|' +
    'session_?(?:id|key)|(?:api|auth|private|access|encryption|signing|reset|activation)_?key|' +
    '(?:verification|verify|reset|auth|confirmation|confirm|activation|invite|recovery|sms|security|login|backup)_?code',
);
const PROTECTS = anyWord('sign(?!_(?:in|up|on))|signature|signed|verify|auth|integrity');
const LABELS_CONTENT = anyWord(
  'e_?tag|cache|cached|checksum|gravatar|avatar|fingerprint|thumbprint|dedupe?|file|filename|path|colou?r|shard|bucket|' +
    'slug|content|lock|uuid|guid|id|url|uri|websocket|version|name|crc|image|icon',
);
/** A first step before a slow hash, or a protocol that prescribes the fast one. */
const NOT_FOR_STORAGE = anyWord(
  'bcrypt|hashpw|checkpw|argon|scrypt|pbkdf|pwned|hibp|breach|breached|ha|cache|fingerprint',
);
const MADE_FROM_PASSWORD = anyWord('token|signature|sign(?!_(?:in|up|on))|key');
/** An HMAC, a digest of random bytes, or an object's identity. */
const NEEDS_NO_COLLISION_RESISTANCE = /hmac|rand(?:om)?[_(]|randomBytes|uniqid|uuid|serialize\(/i;
const RETURNS_FOLLOWED = 2;

const matching = (names: string[], pattern: RegExp): string | undefined =>
  names.find((name) => pattern.test(wordsOf(name)));

/** A callback serves the named function that it stands in. */
const nameAround = ({ body, parent }: Fn): string => body.info.name || (parent ? nameAround(parent) : '');

/** What is hashed: the call's arguments, and what later calls feed to its result. */
function hashedNames(context: Context, { site }: Match, uses: Located[]): string[] {
  const feeds = uses.flatMap(({ fn, value }) => {
    const call = fn.sites.get(value);
    return fn === site.fn &&
      call &&
      /^(?:update|digest|write|writestring|hash_update|hashstring|hashbytes)$/i.test(call.name)
      ? [call]
      : [];
  });
  const inputs = [site, ...feeds].flatMap(({ args }) => args.map(({ node }) => node));
  return originsOf(context, inputs, argumentsPassed).flatMap((origin) => namesOf(context, origin));
}

export function judgeHash(context: Context, match: Match, stated: Verdict, subject: string): Verdict | undefined {
  const { fn, node } = match.site;
  const uses = usesOf(context, [node], 1);
  const purposes = uses.flatMap((use) => purposesOf(context, use));
  const inputs = hashedNames(context, match, uses);
  const password = inputs.find(isPasswordName);
  const own = uses.filter((use) => use.fn === fn).flatMap((use) => purposesOf(context, use));
  const around = [...purposes, fn.body.info.name];
  if (password) {
    // A stored hash that goes into a token or a signature is also called `password`.
    const other =
      matching([...around, fn.file.path], NOT_FOR_STORAGE) ?? matching([...own, nameAround(fn)], MADE_FROM_PASSWORD);
    const verdict = {
      kind: 'weak_password_hash',
      message: `${subject} is a fast hash, and is given \`${password}\`.`,
    } as const;
    if (!other) return { ...verdict, ...medium('name', 'Only its name says that the value is a password.') };
    if (stated.kind !== 'weak_hash')
      return { ...verdict, ...low('name', `\`${other}\` suggests that the hash is not what is stored.`) };
  }
  if (stated.kind !== 'weak_hash') return undefined;
  // Writing a hash to a file says nothing of its purpose, so only the nearest names count.
  const near = [...uses.slice(0, 6).flatMap((use) => purposesOf(context, use)), fn.body.info.name];
  const guarded = matching(around, MUST_NOT_BE_GUESSED) ?? matching(around, PROTECTS);
  const isNearGuarded = guarded !== undefined && near.includes(guarded);
  const isLabel = !isNearGuarded && matching([...near, ...inputs.slice(0, 4)], LABELS_CONTENT);
  if (isLabel)
    return {
      ...stated,
      ...low('name', `\`${isLabel}\` suggests that the hash labels something, and protects nothing.`),
    };
  if (NEEDS_NO_COLLISION_RESISTANCE.test(`${fn.body.info.name} ${sourceAt(context, fn, match.site.span)}`)) {
    return {
      ...stated,
      ...low('name', 'The names around it suggest an HMAC or random input, where collisions do not matter.'),
    };
  }
  if (!guarded) return { ...stated, ...medium('name', 'No name around it says what the hash is for.') };
  return { ...stated, message: `${stated.message} Its result goes to \`${guarded}\`.`, severity: 'Medium' };
}

export function judgeRandom(context: Context, { site, spec }: Match, stated: Verdict): Verdict | undefined {
  const outputs = spec.at ? context.resolution.places.values(site, spec.at) : [site.node];
  // Beside other fields in a record, the value does not become what they are.
  const leavesRecord = ({ fn, value }: Located, from: Located): boolean =>
    from.fn.body.op(from.value) === Op.Allocate &&
    from.fn.body.immediate(from.value) === Shape.Object &&
    fn.body.op(value) === Op.Store;
  const uses = usesOf(context, outputs, RETURNS_FOLLOWED, (use, from) => !leavesRecord(use, from));
  const purposes = uses.flatMap((use) => purposesOf(context, use));
  const purpose = matching(purposes, MUST_NOT_BE_GUESSED);
  if (!purpose) return undefined;
  return {
    ...stated,
    message: `${stated.message} Its result goes to \`${purpose}\`.`,
    ...medium('name', 'Only that name says that the value must not be guessed.'),
  };
}
