// The long form of each rule, for people. Scan results carry only the short form.

import { checkKinds } from '../models/check-kinds.ts';
import type { KindInfo } from '../models/kinds/kind.ts';
import { flowKinds } from '../models/kinds.ts';
import { repoKinds } from '../models/repo-kinds.ts';

export const ruleGuides: ReadonlyMap<string, KindInfo> = new Map(
  Object.entries({ ...flowKinds, ...checkKinds, ...repoKinds }),
);
