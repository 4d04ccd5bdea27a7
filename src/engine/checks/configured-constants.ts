// Constants as the checks see them: a key read from the repo's own properties has the value given there.
// Taint never folds configuration, since a deployment may change it; a weak value that ships is still a finding.
import { Constants, type Known } from '../resolve/constants.ts';
import type { Node } from '../resolve/entities.ts';
import { append } from '../resolve/hierarchy.ts';
import { isTestPath } from '../resolve/test-paths.ts';
import { PROPERTY_FILE, readLines } from './config-files.ts';
import type { Config, Context } from './context.ts';
import { calleeName, locate } from './origins.ts';

const READS_PROPERTY = /^get(?:Required)?(?:Property|String)$/;

/** Properties that code loads by name from its Maven or Gradle resources. It reads them even if git ignores them. */
function namedResources({ functions, configs, textOf }: Context): Pick<Config, 'path' | 'entries'>[] {
  const paths = new Set<string>();
  for (const { parent, file } of functions) {
    const root = parent ? undefined : /^(?:.*\/)?src\/main\//.exec(file.path)?.[0];
    for (const name of root ? file.constants : []) {
      if (typeof name === 'string' && /^[\w/-]+\.properties$/.test(name))
        paths.add(`${root}resources/${name.replace(/^\//, '')}`);
    }
  }
  for (const { path } of configs) paths.delete(path);
  return [...paths].map((path) => ({ path, entries: () => readLines(path, textOf(path)) }));
}

export class ConfiguredConstants extends Constants {
  private readonly context: Context;
  private readonly properties = new Map<string, string[]>();

  constructor(context: Context) {
    const { program, members, places } = context.resolution;
    super(program, members, places);
    this.context = context;
    for (const { path, entries } of [...context.configs, ...namedResources(context)]) {
      if (isTestPath(path) || !PROPERTY_FILE.test(path)) continue;
      for (const { key, value } of entries()) append(this.properties, key, value);
    }
  }

  override of(node: Node): Known[] {
    const { fn, value } = locate(this.context, node);
    const site = fn.sites.get(value);
    const key = site?.args[0]?.node;
    if (!site || key === undefined || !READS_PROPERTY.test(calleeName(this.context, site))) return super.of(node);
    const values = super.of(key).flatMap((known) => this.properties.get(String(known)) ?? []);
    return values.length > 0 ? values : super.of(node);
  }
}
