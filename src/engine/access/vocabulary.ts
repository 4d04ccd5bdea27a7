// What the models' `access` sections say of a value, by the dotted name that the code reaches it through.
import { NONE, Op, type Value } from '../ir/instructions.ts';
import type { AccessMeaning } from '../models/access-schema.ts';
import type { Library } from '../models/library.ts';
import type { Fn } from '../resolve/entities.ts';
import { append } from '../resolve/hierarchy.ts';
import { literalKey } from '../resolve/operands.ts';
import type { Resolution } from '../resolve/resolution.ts';

const MAX_STEPS = 12;

const dotted = (name: string): string => name.replace(/^\w+ /, '').replace(/[\\/]/g, '.');
export const lastOf = (name: string): string => name.slice(name.lastIndexOf('.') + 1);

export class Vocabulary {
  readonly hooks: string[];
  readonly before: string[];
  readonly options: string[];
  readonly aliases: Map<string, string>;
  readonly returnsErrors: boolean;
  private readonly byLastName = new Map<string, { name: string; meaning: AccessMeaning }[]>();

  constructor({ access }: Library) {
    this.hooks = access.flatMap(({ hooks }) => hooks);
    this.before = access.flatMap(({ before }) => before);
    this.options = access.flatMap(({ options }) => options);
    this.aliases = new Map(access.flatMap(({ aliases }) => Object.entries(aliases)));
    this.returnsErrors = access.some(({ returnsErrors }) => returnsErrors);
    for (const [meaning, names] of access.flatMap(({ names }) => Object.entries(names))) {
      for (const name of names.map(dotted))
        append(this.byLastName, lastOf(name), { name: `.${name}`, meaning: meaning as AccessMeaning });
    }
  }

  /** Whether any name ends so, which saves working out the rest of most. */
  knows(lastName: string): boolean {
    return this.byLastName.has(lastName);
  }

  meaningOf(name: string): AccessMeaning | undefined {
    return this.byLastName.get(lastOf(name))?.find((entry) => `.${name}`.endsWith(entry.name))?.meaning;
  }
}

const vocabularies = new WeakMap<Library, Vocabulary>();

export function vocabularyOf({ language: { library } }: Fn): Vocabulary {
  const known = vocabularies.get(library) ?? new Vocabulary(library);
  vocabularies.set(library, known);
  return known;
}

/** The name of an import, followed through variables, members, calls and declared types. Empty for the repo's own. */
export function libraryName(resolution: Resolution, fn: Fn, value: Value, steps = 0): string {
  if (value === NONE || steps > MAX_STEPS) return '';
  const { program, constants } = resolution;
  const { body, file, language, parent } = fn;
  const next = (operand: Value, within = fn): string => libraryName(resolution, within, operand, steps + 1);
  const stored = (): string => {
    const stores = constants.slotsRead(fn, value).flatMap((slot) => slot.stores);
    const from = stores[0] === undefined ? undefined : program.functionOf(stores[0]);
    return from ? next((stores[0] as number) - from.base, from) : '';
  };
  const modelled = (): string => {
    const known = program.graph.at(fn.base + value).find((one) => one.kind === 'library');
    return known ? dotted(known.state.path) : '';
  };
  const member = (key: string): string => {
    const owner = next(body.a(value));
    return owner && key !== 'default' ? `${owner}.${key}` : owner;
  };
  switch (body.op(value)) {
    case Op.Import:
    case Op.Name: {
      const targets = language.linker[body.op(value) === Op.Name ? 'name' : 'import'](file, body.text(value));
      const library = targets.find((target) => target.kind === 'library');
      if (library) return dotted(library.name);
      return targets.length === 0 ? dotted(body.text(value)) : stored();
    }
    case Op.ReadCell:
      return stored();
    case Op.Load:
      return member(literalKey(body, value) ?? '') || stored() || modelled();
    case Op.Invoke:
      return member(body.text(value));
    case Op.Typed:
      return next(body.b(value)) || next(body.a(value));
    case Op.Call:
    case Op.New:
    case Op.Annotation:
    case Op.Generic:
    case Op.Result:
    case Op.Copy:
      return next(body.a(value));
    case Op.Parameter:
      return (parent && next(body.info.parameters[body.immediate(value)]?.type ?? NONE, parent)) || modelled();
    default:
      return '';
  }
}

/** The last name by which the code spells a value. */
export function spelling({ body }: Fn, value: Value): string {
  if (value === NONE) return '';
  switch (body.op(value)) {
    case Op.Load:
      return literalKey(body, value) ?? '';
    case Op.Invoke:
      return body.text(value);
    case Op.Name:
    case Op.Import:
      return lastOf(dotted(body.text(value)));
    case Op.ReadCell:
      return body.cell(value).name;
    case Op.Parameter:
      return body.info.parameters[body.immediate(value)]?.name ?? '';
    case Op.Call:
    case Op.New:
    case Op.Annotation:
    case Op.Generic:
    case Op.Typed:
    case Op.Copy:
    case Op.Result:
      return spelling({ body } as Fn, body.a(value));
    default:
      return '';
  }
}
