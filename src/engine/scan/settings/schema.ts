// The keys of a repo's .assayer.toml. docs/settings.md describes each.
import { z } from 'zod';
import { nearest } from '../../../platform/nearest.ts';
import { ruleGuides } from '../rule-guides.ts';

/** One value stands for a list of one. */
const listOf = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((typed) => (typeof typed === 'string' ? [typed] : typed), z.array(item));

/** In any case, since reports spell a severity `High`. */
const choiceOf = <const Choices extends [string, ...string[]]>(choices: Choices) =>
  z.preprocess((typed) => (typeof typed === 'string' ? typed.toLowerCase() : typed), z.enum(choices));

const RuleName = z.string().refine((name) => ruleGuides.has(name), {
  error: ({ input }) => `unknown rule; the nearest valid one is ${nearest(String(input), [...ruleGuides.keys()])}`,
});

const Patterns = listOf(z.string().trim().min(1));

const RuleChoice = z
  .strictObject({
    rule: listOf(RuleName).optional(),
    paths: Patterns.optional(),
    severity: choiceOf(['off', 'low', 'medium', 'high', 'critical', 'default']),
    reason: z.string().max(500).optional(),
  })
  .refine(({ rule, paths }) => rule !== undefined || paths !== undefined, 'give rule, paths or both');

const PublicRoute = z.strictObject({
  route: listOf(
    z
      .string()
      .trim()
      .regex(/^(?:[a-z]+\s+)?\/\S*$/i, 'write a method and a path, such as "GET /status"'),
  ),
  reason: z.string('say why it is public').trim().min(1, 'say why it is public').max(500),
});

export const SettingsFile = z.strictObject({
  fail_on: choiceOf(['low', 'medium', 'high', 'critical', 'none']).optional(),
  models: Patterns.optional(),
  tests: z.strictObject({ files: Patterns.optional(), analyse: z.boolean().optional() }).optional(),
  rules: z.array(RuleChoice, 'write each entry under a heading [[rules]]').optional(),
  public: z.array(PublicRoute, 'write each entry under a heading [[public]]').optional(),
});
export type SettingsFile = z.infer<typeof SettingsFile>;
