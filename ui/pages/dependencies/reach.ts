import type { Reach } from '../../../src/contract/dependency.ts';

export const REACH_NAMES: Record<Reach, string> = {
  input: 'Reached by request input',
  called: 'Called',
  imported: 'Imported',
  unknown: 'Use unknown',
  unseen: 'Not seen in use',
};
