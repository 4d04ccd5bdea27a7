// A list of public repos at fixed commits, and where their checkouts are.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';

export interface ListedApp extends Record<string, string> {
  repo: string;
  commit: string;
}

export const readApps = (list: string): ListedApp[] => parse(readFileSync(list), { columns: true, delimiter: '\t' });

export const checkoutOf = (folder: string, { repo }: ListedApp): string => join(folder, repo.replace('/', '+'));
