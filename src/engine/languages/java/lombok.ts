// The members that Lombok's annotations stand for.
import type { ClassSpec } from '../../ir/builder.ts';
import type { MethodInfo } from '../../ir/file.ts';
import type { Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import type { Context } from './context.ts';
import { declares, fieldConstructor, getter, instanceFields, setter } from './generated.ts';
import { annotationNodes, type ClassOutline, dottedName, type FieldOutline, hasModifier, lastName } from './outline.ts';
import { classValue } from './types.ts';

const LOGGERS: Record<string, string> = {
  Slf4j: 'org.slf4j.Logger',
  XSlf4j: 'org.slf4j.Logger',
  Log: 'java.util.logging.Logger',
  Log4j: 'org.apache.log4j.Logger',
  Log4j2: 'org.apache.logging.log4j.Logger',
  CommonsLog: 'org.apache.commons.logging.Log',
};

/** The text of each Lombok annotation on a declaration, by its simple name. */
function lombokAnnotations({ tree, b }: Context, declaration: number): Map<string, string> {
  const found = new Map<string, string>();
  for (const node of annotationNodes(tree, declaration)) {
    const written = dottedName(tree, tree.field(node, 'name'));
    const explicit = b.link.imports.find(({ alias }) => alias === written);
    const paths = explicit ? [explicit.path] : [written, ...b.link.imports.map(({ path }) => path)];
    if (paths.some((path) => /^lombok\b/.test(path))) found.set(lastName(written), tree.text(node));
  }
  return found;
}

const capitalise = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

function accessors(cx: Context, outline: ClassOutline, onClass: Map<string, string>): MethodInfo[] {
  const { tree } = cx;
  return [...outline.fields.values()].flatMap((field) => {
    const onField = lombokAnnotations(cx, field.declaration);
    const has = (...names: string[]): boolean =>
      names.some((name) => onField.has(name) || (!field.static && onClass.has(name)));
    const fluent = /fluent\s*=\s*true/.test(onField.get('Accessors') ?? onClass.get('Accessors') ?? '');
    const isFlag = tree.type(tree.field(field.declaration, 'type')) === 'boolean_type';
    const property = capitalise(isFlag ? field.name.replace(/^is(?=\p{Lu})/u, '') : field.name);
    const [read, write] = fluent ? [field.name, field.name] : [(isFlag ? 'is' : 'get') + property, `set${property}`];
    const methods: MethodInfo[] = [];
    if (has('Getter', 'Data', 'Value') && !declares(cx, outline, read, 0)) methods.push(getter(cx, read, field));
    if (has('Setter', 'Data') && !declares(cx, outline, write, 1)) methods.push(setter(cx, write, field));
    if (has('With')) methods.push(setter(cx, `with${property}`, field));
    return methods;
  });
}

function constructors(cx: Context, outline: ClassOutline, onClass: Map<string, string>): MethodInfo[] {
  const { tree } = cx;
  const isFinal = ({ declaration }: FieldOutline): boolean =>
    hasModifier(tree, declaration, 'final') ||
    onClass.has('Value') ||
    /makeFinal/.test(onClass.get('FieldDefaults') ?? '');
  const isUnset = ({ node }: FieldOutline): boolean => tree.field(node, 'value') === NO_NODE;
  const all = instanceFields(outline).filter((field) => !isFinal(field) || isUnset(field));
  const required = all.filter(
    (field) => isUnset(field) && (isFinal(field) || lombokAnnotations(cx, field.declaration).has('NonNull')),
  );
  const implied = !outline.members.some((member) => tree.type(member) === 'constructor_declaration');
  const lists = new Map<number, FieldOutline[]>();
  if (onClass.has('NoArgsConstructor')) lists.set(0, []);
  if (onClass.has('RequiredArgsConstructor') || (implied && onClass.has('Data'))) lists.set(required.length, required);
  if (onClass.has('AllArgsConstructor') || (implied && onClass.has('Value'))) lists.set(all.length, all);
  return [...lists.values()].map((fields) => fieldConstructor(cx, outline, fields));
}

/** `builder()` gives an object with a setter for each field, whose `build()` copies them to a new instance. */
function builderFactory(cx: Context, outline: ClassOutline): MethodInfo {
  const { tree, b } = cx;
  const at = tree.field(outline.node, 'name');
  const fields = instanceFields(outline);
  const index = b.function({ name: 'builder' }, at, () => {
    const build = b.function({ name: 'build', returnType: classValue(cx, outline, at) }, at, () => {
      const instance: Value = b.construct(classValue(cx, outline, at), [], at);
      for (const { name, node } of fields) b.store(instance, name, b.load(b.self(node), name, node), node);
      b.return(instance);
    });
    const methods = fields.map((field) => setter(cx, field.name, field));
    methods.push({ name: 'build', function: build, role: 'method', static: false });
    b.return(b.construct(b.class({ name: `${outline.name}Builder`, methods }, at), [], at));
  });
  return { name: 'builder', function: index, role: 'method', static: true };
}

/** Call before lowering the class's own members, which may use the logger. */
export function lombokMembers(cx: Context, outline: ClassOutline): Required<Pick<ClassSpec, 'methods' | 'fields'>> {
  const { tree, b } = cx;
  if (!tree.source.includes('lombok')) return { methods: [], fields: [] };
  const onClass = lombokAnnotations(cx, outline.node);
  const methods = [...accessors(cx, outline, onClass), ...constructors(cx, outline, onClass)];
  if (onClass.has('Builder') || onClass.has('SuperBuilder')) methods.push(builderFactory(cx, outline));
  const [, logger] = Object.entries(LOGGERS).find(([name]) => onClass.has(name)) ?? [];
  if (!logger) return { methods, fields: [] };
  outline.fields.set('log', { name: 'log', static: true, node: NO_NODE, declaration: NO_NODE });
  return { methods, fields: [{ name: 'log', static: true, type: b.name(logger, outline.node) }] };
}
