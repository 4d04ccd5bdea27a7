import { checkKinds } from '../models/check-kinds.ts';
import { flowKinds } from '../models/kinds.ts';
import { repoKinds } from '../models/repo-kinds.ts';
import type { Rule } from './result.ts';

export const rules: Rule[] = Object.entries({ ...flowKinds, ...checkKinds, ...repoKinds }).map(
  ([id, { cwe, title, description, remediation, severity }]) => ({
    id,
    cap: id,
    cwe,
    title,
    description,
    remediation,
    severity,
  }),
);
