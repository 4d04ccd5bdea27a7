import { examineInstall } from '../app/setup/doctor.ts';
import { statePaths } from '../config/paths.ts';
import type { DoctorCheck } from '../contract/setup.ts';
import { visible } from '../formats/words.ts';

export async function doctor(flags: { stateDir?: string; config?: string; format?: string }): Promise<void> {
  const checks = await examineInstall(statePaths(flags));
  process.stdout.write(flags.format === 'json' ? `${JSON.stringify({ checks }, null, 2)}\n` : asTable(checks));
  if (checks.some(({ passed }) => !passed)) process.exitCode = 1;
}

function asTable(checks: DoctorCheck[]): string {
  const width = Math.max(...checks.map(({ name }) => name.length));
  return checks
    .map(({ name, passed, message }) => {
      const label = `${passed ? 'ok  ' : 'FAIL'}  ${name.padEnd(width)}  `;
      return `${label}${message
        .split('\n')
        .map(visible)
        .join(`\n${' '.repeat(label.length)}`)}\n`;
    })
    .join('');
}
