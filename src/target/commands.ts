// The commands of a profile that a run may start, so that each can be named before and after.

import type { PlannedCommand, Profile } from '../contract/profile.ts';
import { redact } from '../platform/redact.ts';

/** In the order in which they run. A login's command may hold a secret, so only its role is named. */
export function commandsOf({ launch, roles }: Profile): PlannedCommand[] {
  const isOurs = launch.mode !== 'running';
  const listed = (step: PlannedCommand['step'], commands: string[], only_with_writes = false): PlannedCommand[] =>
    commands.map((command) => ({ step, command: redact(command), only_with_writes }));
  const compose = `docker compose${launch.compose_file ? ` --file ${launch.compose_file}` : ''}`;
  const logins = roles.filter(({ login }) => login.kind === 'command');
  return [
    ...listed('build', isOurs ? launch.build : []),
    ...listed('start', isOurs ? [launch.mode === 'compose' ? `${compose} up --build` : (launch.start ?? '')] : []),
    ...listed('seed', launch.seed, !isOurs),
    ...listed(
      'login',
      logins.map(({ name }) => `the login command of role "${name}"`),
    ),
    ...listed('reset', launch.reset, true),
    ...listed('stop', launch.mode === 'compose' ? [`${compose} down`] : []),
  ];
}

export const describeCommand = ({ step, command }: PlannedCommand): string => `${step}: ${command}`;
