import { LineCounter, parseDocument } from 'yaml';
import { AliasError, expandAliases, oddSpaceIn, withLineFeeds } from '../../platform/yaml.ts';
import { type Model, modelSchema } from './schema.ts';

/** Throws an error that names the file, the line and the cause. */
export function parseModel(saved: string, file: string): Model {
  const text = withLineFeeds(saved);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, merge: true, prettyErrors: false });
  const refuse = (offset: number, cause: string): never => {
    throw new Error(`${file}:${lineCounter.linePos(offset).line}: ${cause}`);
  };
  const oddSpace = oddSpaceIn(text);
  if (oddSpace) refuse(oddSpace.offset, oddSpace.message);
  const [syntax] = document.errors;
  if (syntax) refuse(syntax.pos[0], syntax.message);

  let data: unknown;
  try {
    expandAliases(document, 'refuse');
    data = document.toJS();
  } catch (error) {
    refuse(error instanceof AliasError ? error.offset : 0, (error as Error).message);
  }
  const result = modelSchema.safeParse(data);
  if (result.success) return result.data;

  const [issue] = result.error.issues;
  let offset = 0;
  const found: PropertyKey[] = [];
  for (const key of issue?.path ?? []) {
    const node = document.getIn([...found, key], true) as { range?: number[] } | undefined;
    // The schema reads a lone item as a list, so an index may have no counterpart in the file.
    if (!node && typeof key === 'number') continue;
    found.push(key);
    offset = node?.range?.[0] ?? offset;
  }
  return refuse(offset, `${found.map(String).join('.') || 'the model'}: ${issue?.message}`);
}
