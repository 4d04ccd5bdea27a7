// `runsc do` would show the whole host file system, so this writes an OCI bundle with only our mounts.
import { writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Backend } from '../backend.ts';
import { makeRoot, pathsToMask, systemPaths } from './host.ts';

const bind = (path: string, mode: 'ro' | 'rw'): object => ({
  type: 'bind',
  source: path,
  destination: path,
  options: ['rbind', mode],
});
const virtual = (type: string, destination: string): object => ({ type, source: type, destination });

export const gvisor: Backend = {
  name: 'gvisor',
  isolates: true,
  remedy: 'Install the runsc package (Linux only).',
  async prepare(confinement) {
    const { command, env, workDir, readOnly, scratchDir } = confinement;
    const visible = [...systemPaths(), ...readOnly];
    const spec = {
      ociVersion: '1.0.0',
      root: { path: await makeRoot(scratchDir), readonly: true },
      process: {
        args: command,
        env: Object.entries(env).map(([name, value]) => `${name}=${value}`),
        cwd: workDir,
        user: { uid: 0, gid: 0 },
        capabilities: {},
        noNewPrivileges: true,
      },
      mounts: [
        virtual('proc', '/proc'),
        virtual('tmpfs', '/tmp'),
        ...visible.map((path) => bind(path, 'ro')),
        ...pathsToMask(confinement, visible).map((path) => virtual('tmpfs', path)),
        bind(workDir, 'rw'),
      ],
      linux: { namespaces: ['pid', 'network', 'ipc', 'uts', 'mount'].map((type) => ({ type })) },
    };
    await writeFile(join(scratchDir, 'config.json'), JSON.stringify(spec));

    const id = basename(scratchDir);
    const runsc = ['runsc', '--root', join(scratchDir, 'state'), '--ignore-cgroups', '--network=none'];
    // Without root, runsc maps this user to uid 0 in a namespace of its own.
    if (process.getuid?.() !== 0) runsc.push('--rootless');
    return {
      command: [...runsc, '--host-uds=open', 'run', '--bundle', scratchDir, id],
      // runsc fails to start under another TMPDIR.
      env: { TMPDIR: '/tmp' },
      cleanUp: [...runsc, 'delete', '--force', id],
    };
  },
};
