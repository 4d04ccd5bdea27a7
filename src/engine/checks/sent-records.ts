// A whole record that holds a password hash or a key, sent to the caller.
import { Op } from '../ir/instructions.ts';
import type { Fn, Node } from '../resolve/entities.ts';
import { literalKey } from '../resolve/operands.ts';
import { type Context, type Hit, wholeSource } from './context.ts';
import { isSent } from './exposure.ts';
import { calleeName, inputAt, type Located, originsOf } from './origins.ts';
import { readsData } from './reach.ts';
import { usersOf } from './uses.ts';
import { low, medium } from './verdict.ts';
import { wordsOf } from './words.ts';

const CREDENTIAL =
  /^(?:(?:hashed_|encrypted_)?(?:password|passwd)(?:_hash|_digest)?|(?:pass|pwd?)_hash|private_key|t?otp_secret)$/;
/** What serialisers look for, to write something other than the record's own fields. */
const SHAPES_OUTPUT = /^(?:toJSON|hidden|Exclude|jsonSerialize|MarshalJSON|JsonIgnore\w*|JsonView|JsonFilter)$/;
const SERIALISES = /^(?:json_encode|Marshal|toJson|writeValueAsString|dict|toObject|ok)$/;

const isCredential = (name: string): boolean => CREDENTIAL.test(wordsOf(name));

/** Where types are checked, the record's class says what it holds. Elsewhere, what the function reads from it does. */
function credentialIn({ resolution }: Context, record: Located): string | undefined {
  const { fn, value } = record;
  if (fn.language.traits.typesAreChecked) {
    return resolution.program.graph
      .at(fn.base + value)
      .flatMap((identity) => (identity.kind === 'instance' && identity.of.kind === 'class' ? [identity.of] : []))
      .flatMap(({ info }) => info.fields)
      .find((field) => !field.static && !field.isUnsent && isCredential(field.name))?.name;
  }
  if (!fn.sites.has(value) || inputAt(record)) return undefined;
  return usersOf(record)
    .flatMap((user) => (fn.body.op(user) === Op.Load ? (literalKey(fn.body, user) ?? []) : []))
    .find(isCredential);
}

function isRemoved(context: Context, fn: Fn, field: string): boolean {
  const key = field.replace(/\W/g, '');
  const removal = String.raw`\b(?:delete |del |unset\(|pop\()[^\n;]{0,80}${key}|${key}\W{0,3}=[^=]|set${key}\(`;
  return new RegExp(removal, 'i').test(wholeSource(context, fn, fn.body.info));
}

export function findSentRecords(context: Context): Hit[] {
  const serialised = ({ fn, value }: Located): Node[] => {
    const site = fn.sites.get(value);
    return site && site.targets.length === 0 && SERIALISES.test(calleeName(context, site))
      ? [site.receiver, ...site.args.map(({ node }) => node)]
      : [];
  };
  const byCalls = context.resolution.program.modelled
    .filter(({ fn, node, kind }) => kind === 'call' && isSent(context, { fn, value: node - fn.base }))
    .map(({ fn, span, args }) => ({ fn, span, nodes: args.map(({ node }) => node) }));
  const byReturns = [...new Set(context.routes.map(({ handler }) => handler))].flatMap((fn) =>
    fn.returned
      .filter((node) => node >= 0 && !fn.sites.get(node - fn.base)?.effects.length)
      .map((node) => ({ fn, span: fn.body.span(node - fn.base), nodes: [node] })),
  );
  let isShaped: boolean | undefined;
  return [...byCalls, ...byReturns].flatMap(({ fn, span, nodes }): Hit[] => {
    const [field] = originsOf(context, nodes, serialised).flatMap((origin) =>
      origin.fn === fn ? (credentialIn(context, origin) ?? []) : [],
    );
    if (!field || isRemoved(context, fn, field) || !readsData(context, fn)) return [];
    isShaped ??= context.functions.some(
      ({ body, parent, file }) =>
        SHAPES_OUTPUT.test(body.info.name) || (!parent && file.texts.some((text) => SHAPES_OUTPUT.test(text))),
    );
    return [
      {
        kind: 'credential_in_response',
        message: `A record is sent whole, with its \`${field}\`.`,
        ...(isShaped
          ? low('name', 'The app names a way to leave fields out when it serialises.')
          : medium('name', 'Only its name says that the field holds a credential.')),
        path: fn.file.path,
        span,
        fn,
        api: field,
        routes: context.routes.filter(({ handler }) => handler === fn),
      },
    ];
  });
}
