// Each rule with why it matters and an example, as `assayer explain` shows it.
import { ruleGuides } from '../engine/scan/rule-guides.ts';
import type { RuleGuide } from '../formats/rule-text.ts';
import { listRules } from './local-scan/local-scan.ts';

export async function listRuleGuides(modelDirs: string[] | undefined): Promise<RuleGuide[]> {
  return (await listRules(modelDirs)).map((rule) => ({ ...ruleGuides.get(rule.id), ...rule }));
}
