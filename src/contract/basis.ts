import { z } from 'zod';

const Way = z.object({
  route: z.string().nullable(),
  handler: z.string(),
  guards: z.number(),
  source: z.string(),
  text: z.string(),
});

/** What a report keeps of a finding so that it can serve as a baseline. */
export const Basis = z.object({
  sink: z.string(),
  symbol: z.string(),
  body: z.string(),
  context: z.string(),
  ways: z.array(Way),
  judged: z.array(z.object({ news: z.string(), value: z.string() })).optional(),
  package: z.object({ ecosystem: z.string(), name: z.string() }).optional(),
  files: z.array(z.string()),
});
export type Basis = z.infer<typeof Basis>;
