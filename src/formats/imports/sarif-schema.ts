// The parts of SARIF 2.1.0 that an import reads.
import { z } from 'zod';
import { severityOf } from './kinds.ts';
import { Bag, listOf, Name, Text, Whole } from './shapes.ts';

const Index = Whole.nullish();

/** Some tools write a severity of their own, such as `critical`. Any other word would have to be guessed at. */
const Level = z
  .string()
  .trim()
  .toLowerCase()
  .refine((level) => severityOf(level) !== undefined, 'must be "error", "warning", "note" or "none"')
  .nullish();

const Message = z.object({ text: Text, markdown: Text, id: Text, arguments: z.array(z.string()).nullish() });
export type Message = z.infer<typeof Message>;
const MessageStrings = z.record(z.string(), Message).nullish();

const Artifact = z.object({ uri: Text, uriBaseId: Text, index: Index });
export type Artifact = z.infer<typeof Artifact>;

const Region = z.object({
  ...{ startLine: Index, startColumn: Index, endLine: Index, endColumn: Index },
  snippet: z.object({ text: Text }).nullish(),
});

const Location = z.object({
  physicalLocation: z.object({ artifactLocation: Artifact.nullish(), region: Region.nullish() }).nullish(),
  logicalLocations: listOf(z.object({ fullyQualifiedName: Text })),
  message: Message.nullish(),
});
export type Location = z.infer<typeof Location>;

const Reference = z.object({ id: Text, index: Index, toolComponent: z.object({ name: Text, index: Index }).nullish() });

const Rule = z.object({
  id: z.string(),
  name: Text,
  shortDescription: Message.nullish(),
  fullDescription: Message.nullish(),
  help: Message.nullish(),
  messageStrings: MessageStrings,
  defaultConfiguration: z.object({ level: Level }).nullish(),
  relationships: listOf(z.object({ target: Reference.nullish() })),
  properties: Bag,
});
export type Rule = z.infer<typeof Rule>;

export const Result = z
  .object({
    ...{ ruleId: Text, ruleIndex: Index, rule: Reference.nullish() },
    ...{ kind: Text, level: Level, baselineState: Text },
    message: Message.nullish(),
    locations: listOf(Location),
    codeFlows: listOf(
      z.object({ threadFlows: listOf(z.object({ locations: listOf(z.object({ location: Location.nullish() })) })) }),
    ),
    suppressions: listOf(z.object({ status: Text, justification: Text })),
    fixes: listOf(z.object({ description: Message.nullish() })),
    taxa: listOf(Reference),
    webRequest: z.object({ target: Text, method: Text }).nullish(),
    ...{ fingerprints: Bag, partialFingerprints: Bag, properties: Bag },
  })
  .refine(({ message, kind }) => message || kind === 'pass', { path: ['message'], message: 'missing' });
export type Result = z.infer<typeof Result>;

const Run = z.object({
  tool: z.object({
    driver: z.object({ name: Name, rules: listOf(Rule), globalMessageStrings: MessageStrings }),
    extensions: listOf(z.object({ rules: listOf(Rule) })),
  }),
  automationDetails: z.object({ id: Text }).nullish(),
  originalUriBaseIds: z.record(z.string(), Artifact).nullish(),
  artifacts: listOf(z.object({ location: Artifact.nullish() })),
  invocations: listOf(
    z.object({
      executionSuccessful: z.boolean().nullish(),
      toolExecutionNotifications: listOf(z.object({ level: Text, locations: listOf(Location) })),
    }),
  ),
  /** Absent when the tool failed to start. */
  results: z.array(z.unknown()).nullish(),
});
export type Run = z.infer<typeof Run>;

export const Log = z.object({
  version: z.string().regex(/^2\.1\.0/, 'only SARIF 2.1.0 can be imported'),
  runs: z.array(Run),
});
