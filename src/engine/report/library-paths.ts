// Names a call into a library that has no model by its path from the import, such as `acme-db.connect().run`.
// Value resolution keeps no such names, so this walks back from the call. It finds the plain cases only.
import { NONE, Op, type Value } from '../ir/instructions.ts';
import type { LinkTarget } from '../ir/linking.ts';
import type { CallSite, Fn, Node, Slot } from '../resolve/entities.ts';
import { literalKey } from '../resolve/operands.ts';
import { ancestor } from '../resolve/program.ts';
import type { Resolution } from '../resolve/resolution.ts';

const MAX_STEPS = 60;
/** A name that is not imported is a library's only when it is qualified. The rest are the language's own. */
const QUALIFIED = /^(?!builtins?\.|java\.lang\.).+[./\\]/;

export interface LibraryPath {
  library: string;
  path: string;
}

const then = (from: LibraryPath | undefined, step: string): LibraryPath | undefined =>
  from && { library: from.library, path: from.path + step };

class Walk {
  private readonly resolution: Resolution;
  private readonly takesModelled: boolean;
  private steps = 0;

  constructor(resolution: Resolution, takesModelled = false) {
    this.resolution = resolution;
    this.takesModelled = takesModelled;
  }

  callee(fn: Fn, call: Value): LibraryPath | undefined {
    const { body } = fn;
    const from = this.value(fn, body.a(call));
    return body.op(call) === Op.Invoke ? then(from, `.${body.text(call)}`) : from;
  }

  private value(fn: Fn | undefined, value: Value): LibraryPath | undefined {
    if (!fn || value === NONE || ++this.steps > MAX_STEPS) return undefined;
    const { body, file, language } = fn;
    switch (body.op(value)) {
      case Op.Import:
        return this.linked(fn, value, language.linker.import(file, body.text(value)));
      case Op.Name: {
        const name = body.text(value);
        const isImported = file.link.imports.some(({ alias }) => alias === name);
        return this.linked(fn, value, language.linker.name(file, name), isImported ? undefined : QUALIFIED);
      }
      case Op.ReadCell:
        return this.stored([ancestor(fn, body.cell(value).owner).frame.slots?.get(body.cell(value).name)]);
      case Op.Load:
        return this.member(fn, value);
      case Op.Call:
      case Op.Invoke:
        return then(this.callee(fn, value), '()');
      case Op.Typed:
        return this.value(fn, body.b(value)) ?? this.value(fn, body.a(value));
      case Op.Parameter:
        return this.value(fn.parent, body.info.parameters[body.immediate(value)]?.type ?? NONE);
      case Op.Phi:
      case Op.Either:
        return this.first(body.list(value), (operand) => this.value(fn, operand));
      // A class and its instances share one entry in a model.
      case Op.New:
      case Op.Generic:
      case Op.Copy:
      case Op.Result:
        return this.value(fn, body.a(value));
      default:
        return undefined;
    }
  }

  private linked(fn: Fn, value: Value, targets: LinkTarget[], pattern = /./): LibraryPath | undefined {
    const name = targets.find((target) => target.kind === 'library')?.name;
    if (name === undefined) return this.stored(this.resolution.members.slotsLinkedTo(fn.base + value));
    const isTaken = pattern.test(name) && (this.takesModelled || !fn.language.library.find(name));
    return isTaken ? { library: name, path: name } : undefined;
  }

  private member(fn: Fn, load: Value): LibraryPath | undefined {
    const { program, members } = this.resolution;
    const key = literalKey(fn.body, load);
    if (key === undefined) return undefined;
    const owners = [...program.graph.at(fn.base + fn.body.a(load))].filter(({ kind }) => kind !== 'external');
    const own = this.first(owners, (owner) => {
      const cls = owner.kind === 'instance' ? owner.of : owner.kind === 'class' ? owner : undefined;
      const type = cls?.info.fields.find(({ name }) => name === key)?.type ?? NONE;
      return this.value(cls?.scope, type) ?? this.stored(members.slotsOf(owner, key));
    });
    return own ?? then(this.value(fn, fn.body.a(load)), `.${key}`);
  }

  private stored(slots: readonly (Slot | undefined)[]): LibraryPath | undefined {
    return this.first(
      slots.flatMap((slot) => slot?.stores ?? []),
      (node: Node) => {
        const fn = this.resolution.program.functionOf(node);
        return node - fn.base < fn.body.size ? this.value(fn, node - fn.base) : undefined;
      },
    );
  }

  private first<Item>(items: Item[], find: (item: Item) => LibraryPath | undefined): LibraryPath | undefined {
    for (const item of items.slice(0, MAX_STEPS)) {
      const found = find(item);
      if (found) return found;
    }
    return undefined;
  }
}

export function libraryPathOf(resolution: Resolution, site: CallSite): LibraryPath | undefined {
  return new Walk(resolution).callee(site.fn, site.node - site.fn.base);
}

/** Whether or not the library has a model. */
export function anyLibraryPathOf(resolution: Resolution, site: CallSite): string | undefined {
  return new Walk(resolution, true).callee(site.fn, site.node - site.fn.base)?.path;
}
