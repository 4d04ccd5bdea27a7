// What declared types say of a request's parameters: their kind of value, and the fields of an object.
import { NONE, Op, type Value } from '../ir/instructions.ts';
import type { SourceSpec } from '../models/schema.ts';
import type { Cls, Fn, Identity } from '../resolve/entities.ts';
import type { Resolution } from '../resolve/resolution.ts';

export interface Input {
  /** Dotted for a nested field, with `0` for a list's element. */
  name: string;
  location: SourceSpec['in'];
  type?: 'string' | 'integer' | 'number' | 'boolean';
  format?: string;
  /** Literals that the code compares it with or falls back on, or the constants of its enum. */
  values?: (string | number | boolean)[];
  indirect?: true;
}

type Kind = Pick<Input, 'type' | 'format' | 'values'>;

const MAX_DEPTH = 3;
const MAX_FIELDS = 60;

/** By the last name of a library's type, or of a function that converts text to one. */
const KINDS: [RegExp, Kind][] = [
  [/^(u?int(eger|\d*|val)|long|short|BigInteger|\w+Int|parse_?(u?int|long)|atoi)$/i, { type: 'integer' }],
  [/^(float(\d*|val)|double|number|(big)?decimal|parse_?(float|double))$/i, { type: 'number' }],
  [/^((strict|parse)?bool(ean)?)$/i, { type: 'boolean' }],
  [/^uuid\d?$/i, { type: 'string', format: 'uuid' }],
  [/^(local)?date$/i, { type: 'string', format: 'date' }],
  [/^(\w*datetime|instant|timestamp)$/i, { type: 'string', format: 'date-time' }],
  [/^EmailStr$/, { type: 'string', format: 'email' }],
  [/Url$/, { type: 'string', format: 'url' }],
  [/^(str|string)$/i, { type: 'string' }],
];
const LIST = /^(\w*list|\w*set|sequence|iterable|collection|array|tuple)$/i;

const lastName = (one: Identity): string => (one.kind === 'library' ? one.state.path.replace(/^.*\./, '') : '');

export function numberKindOf(conversion: string): Kind | undefined {
  return KINDS.find(([names, { type }]) => /integer|number/.test(type ?? '') && names.test(conversion))?.[1];
}

function enumKind({ constants, hierarchy }: Resolution, cls: Cls): Kind | undefined {
  if (
    cls.info.kind !== 'enum' &&
    !cls.info.supertypes.some((type) =>
      /Enum$/.test(
        cls.scope.body.op(type) === Op.Load || cls.scope.body.op(type) === Op.Import ? cls.scope.body.text(type) : '',
      ),
    )
  )
    return undefined;
  const members = [...(cls.slots?.values() ?? [])].filter(
    ({ key }) => /^[A-Za-z]\w*$/.test(key) && hierarchy.methods(cls, key).length === 0,
  );
  const values = members.map(({ key, stores: [store] }) => {
    const [constant] = store === undefined ? [] : constants.of(store);
    return typeof constant === 'number' || (typeof constant === 'string' && /^[\w -]+$/.test(constant))
      ? constant
      : key;
  });
  return { format: 'enum', values };
}

/** The inputs that a value of the type `type`, a value of `scope`, stands for. */
export function inputsOfType(
  resolution: Resolution,
  at: Input,
  scope: Fn | undefined,
  type: Value,
  above: Cls[] = [],
): Input[] {
  if (!scope || type === NONE) return [at];
  const identities = resolution.program.graph.at(scope.base + type);
  if (scope.body.op(type) === Op.Generic) {
    const base = scope.body.a(type);
    const isList =
      base === NONE || resolution.program.graph.at(scope.base + base).some((one) => LIST.test(lastName(one)));
    const [element = NONE, ...others] = scope.body.list(type);
    if (others.length > 0) return [at];
    const name = isList && at.location === 'body' ? `${at.name}.0` : at.name;
    return inputsOfType(resolution, { ...at, name }, scope, element, above);
  }
  const [cls] = identities.filter((one) => one.kind === 'class');
  const choices = cls && enumKind(resolution, cls);
  if (cls && !choices) {
    const fields =
      at.location === 'body' && above.length < MAX_DEPTH && !above.includes(cls)
        ? fieldsOf(resolution, at, cls, above)
        : [];
    // An object with an id refers to a stored one, whose other fields are not this request's to set.
    const id = fields.filter(({ name }) => name.toLowerCase() === `${at.name}.id`.toLowerCase());
    return id.length > 0 ? id : fields.length > 0 ? fields : [at];
  }
  // Go's `time.Time` is a moment, and Python's `time` is not.
  const names = identities.map((one) =>
    one.kind === 'library' && one.state.path === 'time.Time' ? 'datetime' : lastName(one),
  );
  return [{ ...at, ...(choices ?? KINDS.find(([pattern]) => names.some((name) => pattern.test(name)))?.[1]) }];
}

/** The fields of a class that the request fills. `at` has no name for a whole body or query. */
export function fieldsOf(resolution: Resolution, at: Input, cls: Cls, above: Cls[] = []): Input[] {
  const inputs: Input[] = [];
  for (const { info, scope } of resolution.hierarchy.lineage(cls)) {
    for (const { name, sentAs = name, type } of info.fields.filter((field) => !field.static)) {
      if (inputs.length >= MAX_FIELDS) break;
      const field = { name: at.name ? `${at.name}.${sentAs}` : sentAs, location: at.location };
      inputs.push(...inputsOfType(resolution, field, scope, type, [...above, cls]));
    }
  }
  return inputs;
}
