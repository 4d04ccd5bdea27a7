// Wording and ordering that every output shares.
import type { FindingDetail, FindingRoute, Severity } from '../contract/finding.ts';

export { plural } from '../contract/plural.ts';

/** Most severe first. */
export const SEVERITIES: readonly Severity[] = ['Critical', 'High', 'Medium', 'Low'];

export function describeRoute({ method, path, parameter, location }: FindingRoute): string {
  const input = [location, parameter].filter((part) => part !== null).join(' ');
  return input === '' ? `${method} ${path}` : `${method} ${path} (${input})`;
}

export function describeDuration(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  return seconds < 60 ? `${(milliseconds / 1000).toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/**
 * Scanned or typed text as one line that shows what it holds: control characters, which could drive a
 * terminal, and the marks that reorder text are spelled out.
 */
export function visible(text: string): string {
  return text.replace(/[\t\n]/g, ' ').replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, (character) => {
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });
}

export function shorten(text: string, maxLength: number): string {
  return text.length <= maxLength ? text : `${text.slice(0, maxLength - 1).replace(/\p{Cs}$/u, '')}…`;
}

/** JSON that is safe on a terminal too: JSON.stringify leaves the C1 controls as they are. */
export function printableJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2).replace(/[\u007f-\u009f\p{Bidi_Control}]/gu, visible)}\n`;
}

export const describeConfidence = ({ confidence_reasons = [] }: Pick<FindingDetail, 'confidence_reasons'>): string =>
  confidence_reasons.map(({ message }) => message).join(' ');
