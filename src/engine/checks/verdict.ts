// What a check concludes, and how sure it is.
import type { CheckKind } from '../models/check-kinds.ts';
import type { Severity } from '../models/kinds.ts';

export interface Reason {
  code: 'name' | 'model' | 'development' | 'copied_code' | 'protocol' | 'test_code' | 'heuristic';
  message: string;
}

export interface Verdict {
  kind: CheckKind;
  message: string;
  confidence: 'Low' | 'Medium' | 'High';
  /** Why it is not High. */
  reasons: Reason[];
  severity?: Severity | undefined;
}

export type Rating = Pick<Verdict, 'confidence' | 'reasons'>;

export const CERTAIN: Rating = { confidence: 'High', reasons: [] };
export const medium = (code: Reason['code'], message: string): Rating => ({
  confidence: 'Medium',
  reasons: [{ code, message }],
});
export const low = (code: Reason['code'], message: string): Rating => ({
  confidence: 'Low',
  reasons: [{ code, message }],
});

export const asModelled = ({ confidence }: Pick<Verdict, 'confidence'>): Rating =>
  confidence === 'High'
    ? CERTAIN
    : { ...medium('model', "The library's model says that this is not always a flaw."), confidence };

export const OPT_IN = low(
  'development',
  'The name of its file, class or condition suggests development, or a switch for the operator.',
);
export const DEVELOPMENT_FILE = low('development', 'Its file is named like one for development or documentation.');
