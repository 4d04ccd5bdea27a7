// Constants as the checks see them: a key read from the repo's own properties has the value given there.
// Taint never folds configuration, since a deployment may change it; a weak value that ships is still a finding.
import { Constants, type Known } from '../resolve/constants.ts';
import type { Node } from '../resolve/entities.ts';
import { append } from '../resolve/hierarchy.ts';
import { isTestPath } from '../resolve/test-code.ts';
import type { Context } from './context.ts';
import { calleeName, locate } from './origins.ts';

const READS_PROPERTY = /^get(?:Required)?(?:Property|String)$/;

export class ConfiguredConstants extends Constants {
  private readonly context: Context;
  private readonly properties = new Map<string, string[]>();

  constructor(context: Context) {
    const { program, members, places } = context.resolution;
    super(program, members, places);
    this.context = context;
    for (const { path, entries } of context.configs) {
      if (isTestPath(path) || !/\.properties$|(^|\/)application[^/]*\.ya?ml$/.test(path)) continue;
      for (const { key, value } of entries) append(this.properties, key, value);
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
