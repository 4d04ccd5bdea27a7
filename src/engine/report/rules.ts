import { flowKinds } from '../models/kinds.ts';
import type { Rule } from './result.ts';

export const rules: Rule[] = Object.entries(flowKinds).map(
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
