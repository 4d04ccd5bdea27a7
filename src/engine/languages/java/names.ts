// What a bare name means: a local, a member of a class around it, an inherited or imported member, or a type.
// Supertypes are in other files, so a name that the file does not declare is judged by Java's naming conventions.
import type { Variable } from '../../ir/builder.ts';
import type { Value } from '../../ir/instructions.ts';
import type { Context } from './context.ts';
import { OWNER_OF } from './imports.ts';
import type { ClassOutline } from './outline.ts';
import { classValue, localClassName, namedType, outerClassOf } from './types.ts';

/** The field in which an inner class's instance keeps its outer instance. */
export const OUTER_INSTANCE = 'this$0';

const receiverName = (outline: ClassOutline): string => `this ${outline.node}`;

/** Call at the start of an instance method, so that classes declared inside it can reach its receiver. */
export function bindReceiver({ b }: Context, outline: ClassOutline): void {
  const receiver = b.lookup('this');
  if (receiver) b.alias(receiverName(outline), receiver);
}

/** The current instance of a class around the code; in static code, the class. */
export function instanceOf(cx: Context, target: ClassOutline, at: number): Value {
  const { b } = cx;
  let nearest: Variable | undefined;
  let hops = 0;
  for (let outline = cx.owner; outline; outline = outline.outer) {
    const receiver = b.lookup(receiverName(outline));
    if (receiver) [nearest, hops] = [receiver, 0];
    if (outline === target) break;
    if (outline.inner) hops++;
    else nearest = undefined;
  }
  if (!nearest) return classValue(cx, target, at);
  let value = b.read(nearest, at);
  for (; hops > 0; hops--) value = b.load(value, OUTER_INSTANCE, at);
  return value;
}

export function enclosingClasses(cx: Context): ClassOutline[] {
  const outlines: ClassOutline[] = [];
  for (let outline = cx.owner; outline; outline = outline.outer) outlines.push(outline);
  return outlines;
}

export function localVariable(cx: Context, name: string): Variable | undefined {
  const variable = cx.b.lookup(name);
  if (!variable || cx.b.isLocal(variable)) return variable;
  return enclosingClasses(cx).some(({ hidden }) => hidden.has(variable)) ? undefined : variable;
}

/** Whether the file itself says that the name is a variable or a field. */
export function isDeclaredValue(cx: Context, name: string): boolean {
  return cx.b.lookup(name) !== undefined || enclosingClasses(cx).some(({ fields }) => fields.has(name));
}

function inheritedOwner(cx: Context, name: string, at: number): Value {
  const { b } = cx;
  const classes = enclosingClasses(cx);
  const owners = classes.filter(({ supertypes }) => supertypes.length > 0).map((heir) => instanceOf(cx, heir, at));
  if (cx.imports.hasStaticWildcard) owners.push(b.name(OWNER_OF + name, at));
  if (owners.length > 1) return b.either(owners, at);
  return owners[0] ?? (cx.owner ? instanceOf(cx, cx.owner, at) : b.unknown([], at));
}

/** The object or class that a bare field or method name belongs to. */
export function ownerOf(cx: Context, section: 'fields' | 'methods', name: string, at: number): Value {
  for (let outline = cx.owner; outline; outline = outline.outer) {
    const member = outline[section].get(name);
    if (member) return member.static ? classValue(cx, outline, at) : instanceOf(cx, outline, at);
  }
  const imported = cx.imports.statics.get(name);
  return imported ? cx.b.name(imported, at) : inheritedOwner(cx, name, at);
}

export function readName(cx: Context, name: string, at: number): Value {
  const variable = localVariable(cx, name);
  return variable ? cx.b.read(variable, at) : cx.b.load(ownerOf(cx, 'fields', name, at), name, at);
}

const CAPITALISED = /^\p{Lu}/u;
const CONSTANT_CASE = /^[\p{Lu}\d_]+$/u;

/** Whether a name before `.` or `::` is a type. */
export function isTypeName(cx: Context, name: string): boolean {
  if (isDeclaredValue(cx, name)) return false;
  if (enclosingClasses(cx).some((outline) => outline.name === name)) return true;
  if (cx.imports.types.has(name) || outerClassOf(cx, name) || cx.b.lookup(localClassName(name))) return true;
  if (!CONSTANT_CASE.test(name)) return CAPITALISED.test(name);
  return !cx.imports.statics.has(name) && !mayInherit(cx);
}

function mayInherit(cx: Context): boolean {
  return cx.imports.hasStaticWildcard || enclosingClasses(cx).some(({ supertypes }) => supertypes.length > 0);
}

/**
 * The start of `a.b.c`, where the names may spell a package and a class.
 * `used` is how many of the names the value stands for.
 */
export function readQualifier(cx: Context, names: string[], at: number): { value: Value; used: number } {
  const [head = ''] = names;
  if (isTypeName(cx, head)) return { value: namedType(cx, head, at), used: 1 };
  if (!isDeclaredValue(cx, head) && !cx.imports.statics.has(head)) {
    const type = names.findIndex((name) => CAPITALISED.test(name));
    // `UUID` is a class, and `LOG` an inherited constant.
    if (type === 0) return { value: cx.b.either([namedType(cx, head, at), readName(cx, head, at)], at), used: 1 };
    if (type > 1 || (type === 1 && !CONSTANT_CASE.test(names[1] ?? ''))) {
      return { value: cx.b.name(names.slice(0, type + 1).join('.'), at), used: type + 1 };
    }
  }
  return { value: readName(cx, head, at), used: 1 };
}
