import { randomBytes, randomInt } from 'node:crypto';

/** A word that no app has seen, safe in any syntax. */
export function newMarker(): string {
  return `as${randomBytes(5).toString('hex')}`;
}

/** Two factors whose product has nine or ten digits and fits a 32-bit integer. */
export function newFactors(): [number, number] {
  return [randomInt(12_000, 46_000), randomInt(12_000, 46_000)];
}

/** Meets the usual rules for a password. */
export function newPassword(): string {
  return `Aa1!${randomBytes(8).toString('hex')}`;
}
