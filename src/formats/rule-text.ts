// What `assayer explain` says of a rule beyond its one sentence.
import type { Rule } from '../contract/finding.ts';
import { paint, type Terminal, wrap } from './terminal.ts';

export interface RuleGuide extends Rule {
  why?: string;
  example?: { file: string; bad: string; good: string };
}

export function describeGuide({ why = '', example }: RuleGuide, terminal: Terminal): string[] {
  const code = (heading: string, text: string): string[] => [
    '',
    `  ${paint(terminal, 'bold', heading)}`,
    ...text
      .trim()
      .split('\n')
      .map((line) => `    ${line}`.trimEnd()),
  ];
  return [
    ...wrap(terminal, '  Why it matters: ', why),
    ...(example ? [...code(`Reported (${example.file}):`, example.bad), ...code('Fixed:', example.good)] : []),
  ];
}
