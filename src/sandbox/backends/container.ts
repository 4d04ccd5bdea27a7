// Podman and Docker take the same flags, apart from where the root file system comes from.
import { mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { inheritEnv } from '../../platform/child.ts';
import type { Backend, Confinement, Launch } from '../backend.ts';
import { makeRoot, pathsToMask, systemPaths } from './host.ts';

// Podman's default limits are above what many hosts allow, and then no container starts.
const LIMITS = ['--ulimit', 'nofile=1024:1024', '--ulimit', 'nproc=1024:1024'];
const ENGINE_VARIABLES = [
  'PATH',
  'HOME',
  'XDG_RUNTIME_DIR',
  'CONTAINERS_CONF',
  'CONTAINERS_STORAGE_CONF',
  'DOCKER_HOST',
  'DOCKER_CONTEXT',
];

export const podman: Backend = {
  name: 'podman',
  isolates: true,
  remedy: 'Install the podman package. If [sandbox] image is set, pull that image first.',
  async prepare(confinement) {
    const { image, scratchDir, timeoutMs } = confinement;
    // Later than our own kill: this ends a container whose daemon has died.
    const lastResort = `--timeout=${Math.ceil(timeoutMs / 1000) + 30}`;
    // Podman would hand the host's proxy settings, passwords included, to the container.
    const flags = ['--http-proxy=false', lastResort];
    return image === undefined
      ? launch('podman', confinement, systemPaths(), [...flags, '--rootfs', await makeRoot(scratchDir)])
      : launch('podman', confinement, [], [...flags, '--pull=never', '--', image]);
  },
};

export const docker: Backend = {
  name: 'docker',
  isolates: true,
  remedy: 'Start Docker, pull an image that holds bash and Node, and name it in [sandbox] image.',
  async prepare(confinement) {
    if (confinement.image === undefined) throw new Error('[sandbox] image is not set');
    // The container runs as root otherwise, which without capabilities cannot enter this user's folders.
    const user = ['--user', `${process.getuid?.() ?? 0}:${process.getgid?.() ?? 0}`];
    return launch('docker', confinement, [], [...user, '--pull=never', '--', confinement.image]);
  },
};

async function launch(engine: string, confinement: Confinement, system: string[], root: string[]): Promise<Launch> {
  const { command, env, workDir, readOnly, scratchDir } = confinement;
  const name = basename(scratchDir);
  const visible = [...system, ...readOnly];
  const engineEnv = inheritEnv(...ENGINE_VARIABLES);
  // Podman fills a tmpfs with a copy of what it covers, so a mask is an empty folder.
  const empty = join(scratchDir, 'empty');
  await mkdir(empty);
  return {
    command: [
      ...[engine, 'run', '--rm', '--name', name, '--network', 'none', '--read-only', '--log-driver', 'none'],
      ...['--cap-drop', 'ALL', '--security-opt', 'no-new-privileges', ...LIMITS],
      ...['--tmpfs', '/tmp', '--volume', `${workDir}:${workDir}`, '--workdir', workDir],
      ...visible.flatMap((path) => ['--volume', `${path}:${path}:ro`]),
      ...pathsToMask(confinement, visible).flatMap((path) => ['--volume', `${empty}:${path}:ro`]),
      // A bare name takes its value from the engine's environment, which keeps it out of the process list.
      ...Object.entries(env).flatMap(([key, value]) => ['--env', key in engineEnv ? `${key}=${value}` : key]),
      ...root,
      ...command,
    ],
    env: { ...env, ...engineEnv },
    cleanUp: [engine, 'rm', '--force', ...(engine === 'podman' ? ['--time', '0'] : []), name],
  };
}
