// Other tools' words for a kind of flaw and its severity, in ours.
import type { Confidence, Severity } from '../../contract/finding.ts';

export const VULNERABLE_DEPENDENCY = 'vulnerable_dependency';
export const SECRET = 'hardcoded_secret';
export const OTHER = 'other';

const CWES_BY_CAP: Record<string, number[]> = {
  sql_injection: [89, 564],
  nosql_injection: [943],
  command_injection: [78, 77, 88],
  code_injection: [94, 95, 96, 917],
  template_injection: [1336],
  xss: [79, 80, 83],
  path_traversal: [22, 23, 35, 36, 73, 98],
  ssrf: [918],
  open_redirect: [601],
  unsafe_deserialization: [502],
  xxe: [611, 776],
  ldap_injection: [90],
  xpath_injection: [643],
  header_injection: [113, 93],
  prototype_pollution: [1321],
  regex_injection: [1333],
  mass_assignment: [915],
  unrestricted_upload: [434],
  trust_boundary: [501],
  [SECRET]: [798, 259, 321],
  weak_hash: [328],
  weak_password_hash: [916],
  plain_password: [256],
  weak_cipher: [327],
  short_key: [326],
  fixed_iv: [1204, 329],
  weak_random: [330, 338],
  tls_verification_off: [295, 297],
  token_verification_off: [347],
  debug_mode: [489],
  insecure_cookie: [614],
  script_readable_cookie: [1004],
  permissive_cors: [942],
  csrf_off: [352],
  secret_in_log: [532],
  stack_trace_in_response: [209],
  session_fixation: [384],
  missing_authentication: [306],
  missing_owner_check: [639],
};
const CAP_BY_CWE = new Map(Object.entries(CWES_BY_CAP).flatMap(([cap, cwes]) => cwes.map((cwe) => [cwe, cap])));

/** The live checks name a flaw by its effect, where the static ones name the setting behind it. */
const LIVE_CAPS = new Map([
  ['permissive_cors', 'cors'],
  ['csrf_off', 'csrf'],
  ['script_readable_cookie', 'insecure_cookie'],
  ['token_verification_off', 'jwt_verification'],
]);

/** The first CWE that we have a name for decides. */
export function kindOf(cwes: number[], live: boolean): { cap: string; cwe: number } {
  const cwe = cwes.find((each) => CAP_BY_CWE.has(each)) ?? cwes[0] ?? 0;
  const cap = CAP_BY_CWE.get(cwe) ?? OTHER;
  return { cwe, cap: (live && LIVE_CAPS.get(cap)) || cap };
}

/** Tools disagree on whether MD5 is CWE-326, 327, 328 or 916. */
const WEAK_CRYPTO = ['weak_hash', 'weak_password_hash', 'weak_cipher', 'short_key'];

/** Kinds that share a CWE, which is all that another tool's result tells. */
const SAME_CWE: Record<string, string> = {
  error_in_response: 'stack_trace_in_response',
  missing_csrf_defence: 'csrf_off',
  workflow_injection: 'code_injection',
};

/** Two results can be one flaw only if this agrees. Null when too little is known to say so. */
export function familyOf({ cap, cwe }: { cap: string; cwe: number }): string | null {
  if (WEAK_CRYPTO.includes(cap)) return 'weak_crypto';
  if (Object.hasOwn(SAME_CWE, cap)) return SAME_CWE[cap] as string;
  if (Object.hasOwn(CWES_BY_CAP, cap) || [...LIVE_CAPS.values()].includes(cap)) return cap;
  return cwe > 0 ? `cwe-${cwe}` : null;
}

/** From `CWE-89: …`, `external/cwe/cwe-089` and the like. */
export function cwesIn(texts: string[]): number[] {
  return texts.flatMap((text) => [...text.matchAll(/\bcwe[-_: ]?(\d{1,5})\b/gi)].map((match) => Number(match[1])));
}

const SEVERITIES = new Map<string, Severity>([
  ['critical', 'Critical'],
  ['high', 'High'],
  ['error', 'High'],
  ['medium', 'Medium'],
  ['moderate', 'Medium'],
  ['warning', 'Medium'],
  ['low', 'Low'],
  ['note', 'Low'],
  ['info', 'Low'],
  ['none', 'Low'],
]);

/** From a word or a CVSS score. */
export function severityOf(value: unknown): Severity | undefined {
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  const score = Number(value);
  if (score >= 9) return 'Critical';
  if (score >= 7) return 'High';
  if (score > 0) return score >= 4 ? 'Medium' : 'Low';
  return SEVERITIES.get(String(value).toLowerCase());
}

export function confidenceOf(value: unknown): Confidence {
  const word = typeof value === 'string' ? value.toLowerCase() : '';
  if (word === 'low') return 'Low';
  return word.endsWith('high') ? 'High' : 'Medium';
}
