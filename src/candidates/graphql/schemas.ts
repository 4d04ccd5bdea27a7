// A GraphQL schema, from the app's own answer or from the definitions in its repos.
import {
  buildASTSchema,
  buildClientSchema,
  type DefinitionNode,
  type GraphQLSchema,
  getIntrospectionQuery,
  isExecutableDefinitionNode,
  isTypeDefinitionNode,
  Kind,
  parse,
  specifiedScalarTypes,
  visit,
} from 'graphql';
import { findRepoFiles, readRepoFile } from '../../platform/repo-file.ts';

const SCHEMA_FILE = /\.(graphqls?|gql)$/;
const CODE_FILE = /\.([cm]?[jt]s|py|go|php)$/;
const LONG_TEXT = /`([^`]*)`|"""([\s\S]*?)"""/g;
const DEFINES = /^\s*(extend )?(type|input|enum) \w+[^{\n=]{0,80}\{/m;
const MAX_CODE_FILES = 3000;

export const INTROSPECTION = getIntrospectionQuery({ descriptions: false }).replace(/\s+/g, ' ');

export function introspected(reply: string): GraphQLSchema | undefined {
  try {
    return buildClientSchema(JSON.parse(reply).data, { assumeValid: true });
  } catch {
    return undefined;
  }
}

function definitionsIn(text: string): DefinitionNode[] {
  try {
    return DEFINES.test(text)
      ? parse(text, { noLocation: true }).definitions.filter((each) => !isExecutableDefinitionNode(each))
      : [];
  } catch {
    return [];
  }
}

export async function schemaInRepos(roots: string[]): Promise<GraphQLSchema | undefined> {
  const definitions: DefinitionNode[] = [];
  for (const root of roots) {
    const files = await findRepoFiles(root, SCHEMA_FILE);
    for (const path of [...files, ...(await findRepoFiles(root, CODE_FILE)).slice(0, MAX_CODE_FILES)]) {
      const text = (await readRepoFile(root, path)) ?? '';
      const inCode = (): string[] =>
        [...text.matchAll(LONG_TEXT)].map(([, one, other]) => (one ?? other ?? '').replace(/\$\{[^{}]*\}/g, ''));
      for (const part of SCHEMA_FILE.test(path) ? [text] : inCode()) definitions.push(...definitionsIn(part));
    }
  }
  // Each module may define a part of Query or Mutation, and code or a library may add types that no text defines.
  const defined = new Set(specifiedScalarTypes.map(({ name }) => name));
  const merged = definitions.map((each): DefinitionNode => {
    const isObject = each.kind === Kind.OBJECT_TYPE_DEFINITION || each.kind === Kind.OBJECT_TYPE_EXTENSION;
    if (!isObject && !isTypeDefinitionNode(each)) return each;
    const kind = defined.has(each.name.value) ? Kind.OBJECT_TYPE_EXTENSION : Kind.OBJECT_TYPE_DEFINITION;
    defined.add(each.name.value);
    return isObject ? { ...each, kind } : each;
  });
  const missing: DefinitionNode[] = [];
  visit(
    { kind: Kind.DOCUMENT, definitions: merged },
    {
      NamedType({ name }) {
        if (!defined.has(name.value)) missing.push({ kind: Kind.SCALAR_TYPE_DEFINITION, name });
        defined.add(name.value);
      },
    },
  );
  try {
    const schema = buildASTSchema({ kind: Kind.DOCUMENT, definitions: [...merged, ...missing] }, { assumeValid: true });
    return schema.getQueryType()?.getFields() && schema;
  } catch {
    return undefined;
  }
}
