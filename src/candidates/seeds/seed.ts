// A file of requests that someone really sent, in one shape whatever tool wrote it.
import type { Endpoint, Input, Json } from '../../contract/surface.ts';

export interface SeedRequest {
  method: string;
  /** Null when the file leaves it to a variable, and the path then lies below the target's. */
  origin: string | null;
  /** `:name` stands for a segment whose value the file does not give. */
  path: string;
  inputs: Input[];
  encoding?: Endpoint['encoding'];
  /** The `Authorization` header's scheme. */
  scheme?: string;
  /** The reply's JSON, where the file has it. */
  reply?: unknown;
}

export interface Seed {
  name: string;
  requests: SeedRequest[];
}

export type Pair = [name: string, value: string];

const MAX_DEPTH = 5;
const MAX_INPUTS = 60;
/** An app's own headers, such as a tenant's. Those of browsers, proxies and logins are not its inputs. */
const OWN_HEADER =
  /^x-(?!.*(csrf|xsrf|token|key|auth|session|secret|signature|request|forwarded|real-ip|client|trace|correlation))[\w-]+$/i;
/** Masked, or a variable that the file does not define. */
const UNKNOWN_VALUE = /\[redacted\]|\{\{.*\}\}/;

export function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function inputOf(name: string, location: Input['location'], value: Json): Input {
  const isKnown = value !== '' && value !== null && location !== 'file' && !UNKNOWN_VALUE.test(String(value));
  const type = typeof value === 'boolean' ? 'boolean' : typeof value === 'number' ? 'number' : undefined;
  return { name, location, type, examples: isKnown ? [value] : [] };
}

export function pairInputs(pairs: Pair[], location: Input['location']): Input[] {
  return pairs
    .filter(([name]) => name !== '' && (location !== 'header' || OWN_HEADER.test(name)))
    .slice(0, MAX_INPUTS)
    .map(([name, value]) => inputOf(name, location, value));
}

/** The leaves of a JSON body. Of a list, the first element stands for all. */
export function jsonInputs(value: unknown, above: string[] = []): Input[] {
  if (typeof value !== 'object' || value === null)
    return above.length > 0 && value !== null ? [inputOf(above.join('.'), 'body', value as Json)] : [];
  const entries = above.length < MAX_DEPTH ? Object.entries(Array.isArray(value) ? value.slice(0, 1) : value) : [];
  return entries.flatMap(([key, item]) => jsonInputs(item, [...above, key])).slice(0, MAX_INPUTS);
}

export function schemeIn(headers: Pair[]): string | undefined {
  return /^(\w+) /.exec(headers.find(([name]) => name.toLowerCase() === 'authorization')?.[1] ?? '')?.[1];
}
