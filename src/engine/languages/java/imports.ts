// A file's package and imports, and the spellings by which the front end and the linker understand each other.
import type { Builder } from '../../ir/builder.ts';
import { NO_NODE, type SyntaxTree } from '../syntax-tree.ts';
import { dottedName, lastName } from './outline.ts';

/** Aliases in `LinkInfo.imports` that are not simple names. */
export const WILDCARD = '*';
export const STATIC_WILDCARD = 'static *';
export const SUPERTYPE = 'extends';
/** Before the key of an annotation type: an annotation on that type, whose meaning it takes on. */
export const META = '@';
/** Before a member's name: the classes, among those imported with `static *`, that have the member. */
export const OWNER_OF = 'owner of ';

const packages = (names: string): string[] => names.split(' ');
/** The packages with models that a module exports. Any other module is taken to export the package of its own name. */
const MODULE_PACKAGES = new Map([
  [
    'java.base',
    packages(
      'java.io java.net java.nio.file java.security java.text java.util java.util.concurrent java.util.function java.util.regex java.util.stream java.util.zip javax.crypto javax.crypto.spec javax.net.ssl',
    ),
  ],
  ['java.sql', packages('java.sql javax.sql')],
  [
    'java.xml',
    packages('javax.xml.parsers javax.xml.stream javax.xml.transform javax.xml.xpath org.w3c.dom org.xml.sax'),
  ],
  ['java.naming', packages('javax.naming javax.naming.directory javax.naming.ldap')],
  ['jdk.httpserver', packages('com.sun.net.httpserver')],
]);

export function importModule(b: Builder, module: string): void {
  for (const path of MODULE_PACKAGES.get(module) ?? [module]) b.link.imports.push({ path, alias: WILDCARD });
}

export interface Imports {
  types: Set<string>;
  /** The class that each statically imported name belongs to. */
  statics: Map<string, string>;
  hasStaticWildcard: boolean;
}

export function readImports(tree: SyntaxTree, b: Builder): Imports {
  const imports: Imports = { types: new Set(), statics: new Map(), hasStaticWildcard: false };
  for (const node of tree.children(tree.root)) {
    const type = tree.type(node);
    if (type !== 'package_declaration' && type !== 'import_declaration') continue;
    const path = dottedName(tree, tree.children(node).find((child) => /identifier$/.test(tree.type(child))) ?? NO_NODE);
    const isStatic = tree.hasToken(node, 'static');
    if (type === 'package_declaration') b.link.namespace = path;
    else if (/^import\s+module\s/.test(tree.text(node))) importModule(b, path);
    else if (tree.childOfType(node, 'asterisk') !== NO_NODE) {
      b.link.imports.push({ path, alias: isStatic ? STATIC_WILDCARD : WILDCARD });
      imports.hasStaticWildcard ||= isStatic;
    } else {
      const alias = lastName(path);
      b.link.imports.push({ path, alias });
      if (isStatic) imports.statics.set(alias, path.slice(0, -alias.length - 1));
      else imports.types.add(alias);
    }
  }
  return imports;
}
