import type { ReactNode } from 'react';
import type { PlannedCommand } from '../../src/contract/profile.ts';
import { Notice } from './states.tsx';

export function PlannedCommands({ commands }: { commands: PlannedCommand[] }): ReactNode {
  if (commands.length === 0) return null;
  return (
    <Notice>
      <b>These commands will run:</b>
      <ul>
        {commands.map(({ step, command }, index) => (
          <li key={index}>
            {step}: <code>{command}</code>
          </li>
        ))}
      </ul>
    </Notice>
  );
}
