import { inheritEnv } from '../../platform/child.ts';
import type { Backend } from '../backend.ts';
import { pathsToMask, systemLinks, systemPaths } from './host.ts';

export const bubblewrap: Backend = {
  name: 'bubblewrap',
  isolates: true,
  remedy: 'Install the bubblewrap package (Linux only) and allow unprivileged user namespaces.',
  async prepare(confinement) {
    const { command, env, workDir, readOnly } = confinement;
    const visible = [...systemPaths(), ...readOnly];
    return {
      command: [
        ...['bwrap', '--unshare-all', '--cap-drop', 'ALL', '--die-with-parent', '--new-session'],
        ...['--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp'],
        ...systemLinks().flatMap(({ path, target }) => ['--symlink', target, path]),
        ...visible.flatMap((path) => ['--ro-bind', path, path]),
        ...pathsToMask(confinement, visible).flatMap((path) => ['--tmpfs', path]),
        ...['--bind', workDir, workDir, '--chdir', workDir, '--remount-ro', '/'],
        ...['--setenv', 'PATH', env.PATH ?? '', '--', ...command],
      ],
      // Values go by environment, since arguments show in the process list.
      env: { ...env, ...inheritEnv('PATH') },
    };
  },
};
