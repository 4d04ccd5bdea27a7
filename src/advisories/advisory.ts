import type { Ecosystem } from './ecosystems.ts';

export type Rating = 'Low' | 'Medium' | 'High' | 'Critical';

export type RangeEvent = [kind: 'introduced' | 'fixed' | 'last_affected' | 'limit', version: string];

/** Where the flaw lies: a module as code imports it, and the functions in it. With none, all of it is meant. */
export interface AffectedCode {
  module: string;
  symbols: string[];
}

/** What one OSV record says of one package. */
export interface Advisory {
  id: string;
  aliases: string[];
  summary: string;
  /** Null when the record rates nothing. */
  rating: Rating | null;
  ranges: RangeEvent[][];
  versions: string[];
  code: AffectedCode[];
}

export interface AdvisoryFacts {
  /** When it was downloaded; for a folder, when its newest file was written. */
  updated_at: number;
  /** Records for each ecosystem that it covers. */
  records: Partial<Record<Ecosystem, number>>;
}

export interface Lookup extends AdvisoryFacts {
  /** By `packageKey`. */
  advisories: Map<string, Advisory[]>;
}

export class UnreadableDatabase extends Error {}

export const STALE_AFTER_DAYS = 7;

export const ageInDays = ({ updated_at }: AdvisoryFacts): number => Math.floor((Date.now() - updated_at) / 86_400_000);
