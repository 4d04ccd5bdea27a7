// One endpoint for each field of a schema's Query and Mutation, with a document that calls it.
import {
  type GraphQLField,
  type GraphQLInputType,
  type GraphQLOutputType,
  type GraphQLSchema,
  getNamedType,
  getNullableType,
  isEnumType,
  isInputObjectType,
  isInterfaceType,
  isLeafType,
  isListType,
  isNonNullType,
  isObjectType,
  isRequiredArgument,
} from 'graphql';
import { CHOICE, type Endpoint, type Input } from '../../contract/surface.ts';

export type Operation = Pick<Endpoint, 'inputs'> & { name: string; document: string; isQuery: boolean };

const MAX_DEPTH = 4;
const MAX_INPUTS = 60;
const MAX_SELECTED = 20;
const SCALARS: [RegExp, Partial<Input>][] = [
  [/^Boolean$/, { type: 'boolean' }],
  [/Int$|^Long$/, { type: 'integer' }],
  [/Float$|Decimal$/, { type: 'number' }],
  [/^JSON/i, { type: 'object' }],
  [/DateTime|Timestamp|^Time$/i, { type: 'string', format: 'date-time' }],
  [/Date$/, { type: 'string', format: 'date' }],
  [/UUID/i, { type: 'string', format: 'uuid' }],
  [/./, { type: 'string' }],
];

function addInputs(inputs: Input[], name: string, type: GraphQLInputType, isNeeded: boolean, fallback?: unknown): void {
  const required = isNeeded && isNonNullType(type) && fallback === undefined;
  const inner = getNullableType(type);
  // An optional filter may nest without end.
  if (inputs.length >= MAX_INPUTS || name.split('.').length > (required ? MAX_DEPTH * 2 : MAX_DEPTH - 1)) return;
  if (isListType(inner)) addInputs(inputs, `${name}.0`, inner.ofType, required);
  else if (isInputObjectType(inner))
    for (const field of Object.values(inner.getFields()))
      addInputs(inputs, `${name}.${field.name}`, field.type, required, field.defaultValue);
  else {
    const choices = isEnumType(inner) ? inner.getValues().map((value) => value.name) : undefined;
    const kind = choices ? { format: CHOICE } : SCALARS.find(([names]) => names.test(String(inner)))?.[1];
    const examples = choices ?? (typeof fallback === 'string' || typeof fallback === 'number' ? [fallback] : []);
    inputs.push({ name, location: 'body', required, examples, ...kind });
  }
}

/** The plain fields of a result. One without an id of its own, such as a page or a payload, only wraps the records. */
function selectionOf(type: GraphQLOutputType, depth = 0): string {
  const named = getNamedType(type);
  if (isLeafType(named)) return '';
  const all = isObjectType(named) || isInterfaceType(named) ? Object.values(named.getFields()) : [];
  const wraps = depth < 2 && !all.some(({ name }) => /^_?id$/.test(name));
  const fields = all
    .filter(({ args, type }) => !args.some(isRequiredArgument) && (wraps || isLeafType(getNamedType(type))))
    .slice(0, MAX_SELECTED)
    .map((field) => field.name + selectionOf(field.type, depth + 1));
  return `{${fields.join(' ') || '__typename'}}`;
}

function operationOf({ name, args, type }: GraphQLField<unknown, unknown>, isQuery: boolean): Operation {
  const inputs: Input[] = [];
  for (const arg of args) addInputs(inputs, arg.name, arg.type, true, arg.defaultValue);
  const listed = (spell: (arg: (typeof args)[number]) => string): string =>
    args.length > 0 ? `(${args.map(spell).join(',')})` : '';
  const variables = listed((arg) => `$${arg.name}:${isRequiredArgument(arg) ? arg.type : getNullableType(arg.type)}`);
  const call = name + listed((arg) => `${arg.name}:$${arg.name}`) + selectionOf(type);
  return { name, inputs, isQuery, document: `${isQuery ? 'query' : 'mutation'}${variables}{${call}}` };
}

export function operationsOf(schema: GraphQLSchema): Operation[] {
  return [schema.getQueryType(), schema.getMutationType()].flatMap((root, index) =>
    Object.values(root?.getFields() ?? {}).map((field) => operationOf(field, index === 0)),
  );
}
