// What GitLab's SAST schema 15.0.6 and its Code Quality schema require of the fields that we write. These are strict,
// so a new field fails here until its rule has been looked up there.
import { z } from 'zod';

const filled = z.string().min(1);
const time = z.string().regex(/^\d{4}-\d{2}-\d{2}T\d{2}:\d{2}:\d{2}$/);
const tool = z.strictObject({ id: filled, name: filled, version: filled, vendor: z.strictObject({ name: filled }) });
const identifier = z.strictObject({
  type: filled,
  name: filled,
  value: filled,
  url: z
    .string()
    .regex(/^(https?|ftp):\/\/.+/)
    .optional(),
});

export const SastReport = z.strictObject({
  version: z.literal('15.0.6'),
  scan: z.strictObject({
    type: z.literal('sast'),
    analyzer: tool,
    scanner: tool,
    start_time: time,
    end_time: time,
    status: z.enum(['success', 'failure']),
    messages: z.array(z.strictObject({ level: z.enum(['info', 'warn', 'fatal']), value: filled })),
  }),
  vulnerabilities: z.array(
    z.strictObject({
      id: filled,
      name: z.string().max(255),
      description: z.string().max(1_048_576),
      severity: z.enum(['Info', 'Unknown', 'Low', 'Medium', 'High', 'Critical']),
      solution: z.string().max(7000),
      identifiers: z.array(identifier).min(1),
      location: z.strictObject({ file: z.string(), start_line: z.number() }),
    }),
  ),
});

export const CodeQualityReport = z.array(
  z.strictObject({
    check_name: z.string(),
    description: z.string(),
    fingerprint: z.string(),
    severity: z.enum(['info', 'minor', 'major', 'critical', 'blocker']),
    location: z.strictObject({ path: z.string(), lines: z.strictObject({ begin: z.int() }) }),
  }),
);
