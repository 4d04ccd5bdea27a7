import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { processesNaming } from '../../test/support/processes.ts';
import { describeWithPrograms, findProgram } from '../../test/support/programs.ts';
import { MAX_OUTPUT_BYTES } from './output.ts';
import { runInSandbox, type Sandbox, type SandboxJob } from './run.ts';
import { selectSandbox } from './select.ts';

const root = mkdtempSync(join(tmpdir(), 'assayer-test-'));
const folder = () => mkdtempSync(join(root, 'dir-'));
afterAll(() => rmSync(root, { recursive: true, force: true }));
afterEach(() => vi.unstubAllEnvs());

async function run(sandbox: Sandbox, script: string, job: Partial<SandboxJob> = {}) {
  const output = { stdout: [] as string[], stderr: [] as string[] };
  const exit = await runInSandbox(sandbox, {
    command: ['bash', '-c', script],
    workDir: folder(),
    timeoutMs: 100_000,
    onLine: (stream, line) => output[stream].push(line),
    ...job,
  });
  return { ...exit, ...output };
}

async function startServer(where: object) {
  const server = createServer((_request, response) => response.end('reached\n'));
  const seen = { connections: 0 };
  server.on('connection', () => seen.connections++);
  await once(server.listen(where), 'listening');
  onTestFinished(() => void server.close());
  return { seen, port: server.address().port };
}

/** A folder for PATH that holds only these stand-ins. */
function standIns(scripts: Record<string, string>) {
  const bin = folder();
  for (const [name, body] of Object.entries(scripts))
    writeFileSync(join(bin, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return bin;
}

for (const [backend, programs] of [
  ['process', []],
  ['bubblewrap', ['bwrap']],
  ['gvisor', ['runsc']],
  ['podman', ['podman']],
] as const) {
  describeWithPrograms([...programs, 'curl', 'ps'], `the ${backend} backend`, () => {
    let sandbox: Sandbox;
    beforeAll(async () => {
      sandbox = await selectSandbox({ backend });
    });

    it('gives lines, the exit code and written files, and only the environment of the job', async () => {
      vi.stubEnv('DAEMON_ONLY', 'private');
      vi.stubEnv('HTTPS_PROXY', 'private');
      const workDir = folder();
      const script = 'echo "é $GIVEN"; echo warn >&2; echo kept >file; env | grep private; printf last; exit 3';
      expect(await run(sandbox, script, { workDir, env: { GIVEN: 'a b' } })).toEqual({
        exitCode: 3,
        timedOut: false,
        outputCut: false,
        stdout: ['é a b', 'last'],
        stderr: ['warn'],
      });
      expect(readFileSync(join(workDir, 'file'), 'utf8')).toBe('kept\n');
    });

    it('leaves no process when aborted, in whatever group or session', async () => {
      // gVisor's processes are not the host's, but its runtime's arguments name the temporary folder.
      const name = folder();
      vi.stubEnv('TMPDIR', name);
      const loop = `bash -c 'echo >>beats; while :; do sleep 1; done' ${name}`;
      const workDir = folder();
      const controller = new AbortController();
      const script = `trap '' TERM; ${loop} & setsid ${loop} & wait`;
      const running = run(sandbox, script, { workDir, signal: controller.signal });
      await expect
        .poll(() => existsSync(join(workDir, 'beats')) && readFileSync(join(workDir, 'beats'), 'utf8'), {
          timeout: 60_000,
        })
        .toBe('\n\n');
      expect(processesNaming(name).length).toBeGreaterThan(2);
      controller.abort();
      expect(await running).toMatchObject({ exitCode: null, timedOut: false });
      await expect.poll(() => processesNaming(name), { timeout: 30_000 }).toEqual([]);
    });

    it('reaches a granted port', async () => {
      const { port } = await startServer({ host: '127.0.0.1', port: 0 });
      const script = `curl -sS http://127.0.0.1:${port}/ && curl -sS http://localhost:${port}/ && exit 1`;
      const result = await run(sandbox, script, { ports: [{ host: '127.0.0.1', port }] });
      expect(result).toMatchObject({ exitCode: 1, stdout: ['reached', 'reached'] });
    });

    // Without isolation each attempt succeeds, which shows that it is the sandbox that stops it.
    const isolated = backend !== 'process';

    it(`${isolated ? 'cannot' : 'can'} read the state directory, even inside a visible folder`, async () => {
      const [apart, visible] = [folder(), folder()];
      const nested = join(visible, 'state');
      mkdirSync(nested);
      for (const place of [apart, visible, nested]) writeFileSync(join(place, 'file'), `${place}\n`);
      const script = `cat ${visible}/file ${apart}/file ${nested}/file`;
      const { stdout } = await run(sandbox, script, { readOnly: [visible], hidden: [apart, nested] });
      expect(stdout).toEqual(isolated ? [visible] : [visible, apart, nested]);
    });

    it(`${isolated ? 'cannot' : 'can'} write outside its folder`, async () => {
      const [apart, visible, parent] = [folder(), folder(), folder()];
      const workDir = join(parent, 'work');
      mkdirSync(workDir);
      await run(sandbox, `echo >${apart}/new; echo >${visible}/new; echo >../new`, { workDir, readOnly: [visible] });
      expect([apart, visible, parent].map((place) => existsSync(join(place, 'new')))).toEqual(Array(3).fill(!isolated));
    });

    it(`${isolated ? 'cannot' : 'can'} reach a port or socket that it was not given`, async () => {
      const path = join(folder(), 'socket');
      const loopback = { host: '127.0.0.1', port: 0 };
      const [granted, other, socket] = await Promise.all([loopback, loopback, { path }].map(startServer));
      const script = `curl -s 127.0.0.1:${granted.port} 127.0.0.1:${other.port}; curl -s --unix-socket ${path} localhost`;
      await run(sandbox, script, { ports: [{ host: '127.0.0.1', port: granted.port }] });
      expect([granted, other, socket].map(({ seen }) => seen.connections)).toEqual(isolated ? [1, 0, 0] : [1, 1, 1]);
    });
  });
}

describe('runInSandbox', () => {
  it('stops at the timeout', async () => {
    const sandbox = await selectSandbox({ backend: 'process' });
    expect(await run(sandbox, 'sleep 1000', { timeoutMs: 50 })).toMatchObject({ exitCode: null, timedOut: true });
  });

  it('cuts a flood of output, even with no line end', async () => {
    const sandbox = await selectSandbox({ backend: 'process' });
    const result = await run(sandbox, `head -c ${3 * MAX_OUTPUT_BYTES} /dev/zero`);
    expect([result.exitCode, result.outputCut, result.stdout.join('').length]).toEqual([0, true, MAX_OUTPUT_BYTES]);
  });
});

describe('selectSandbox', () => {
  it('does not take a runtime that exits 1 for the command, nor fall back from it', async () => {
    vi.stubEnv('PATH', standIns({ bwrap: 'echo "no user namespaces" >&2; exit 1' }));
    await expect(selectSandbox({ backend: 'bubblewrap' })).rejects.toThrow(
      /no user namespaces.*Install the bubblewrap/,
    );
  });

  it('takes process for auto when nothing else works', async () => {
    vi.stubEnv('PATH', standIns({ runsc: 'exit 1' }));
    expect((await selectSandbox({ backend: 'auto' })).backend).toMatchObject({ name: 'process', isolates: false });
  });

  it('says that docker needs an image', async () => {
    vi.stubEnv('PATH', standIns({}));
    await expect(selectSandbox({ backend: 'docker' })).rejects.toThrow('[sandbox] image is not set');
  });
});

describeWithPrograms(['runsc', 'bwrap'], 'auto', () => {
  it('takes the strongest backend that works', async () => {
    expect((await selectSandbox({ backend: 'auto' })).backend.name).toBe('gvisor');
    vi.stubEnv('PATH', standIns({ runsc: 'exit 1', bwrap: `exec ${findProgram('bwrap')} "$@"` }));
    expect((await selectSandbox({ backend: 'auto' })).backend.name).toBe('bubblewrap');
  });
});

describeWithPrograms(['podman', 'ldd', 'tar'], 'a container image', () => {
  const image = `localhost/assayer-test-${randomUUID()}`;
  beforeAll(() => {
    // Bash with its libraries, and a stand-in for Node that satisfies the probe.
    const libraries = execFileSync('ldd', ['/bin/bash'], { encoding: 'utf8' }).match(/\/\S+/g) ?? [];
    const bin = join(folder(), 'bin');
    mkdirSync(bin);
    writeFileSync(join(bin, 'node'), '#!/bin/bash\necho from the image\n', { mode: 0o755 });
    const files = ['/bin/bash', ...libraries].map((path) => path.slice(1));
    const input = execFileSync('tar', ['-chf', '-', '-C', '/', ...files, '-C', join(bin, '..'), 'bin/node'], {
      maxBuffer: 2 ** 26,
    });
    execFileSync('podman', ['import', '--quiet', '-', image], { input });
    return () => void execFileSync('podman', ['rmi', '--force', image]);
  });

  // No Docker engine is needed: podman takes Docker's command line.
  it.each(['podman', 'docker'] as const)('is what the %s driver runs', async (backend) => {
    const bin = standIns({ docker: `exec ${findProgram('podman')} "$@"` });
    vi.stubEnv('PATH', `${bin}:${process.env.PATH}`);
    const result = await run(await selectSandbox({ backend, image }), 'node; echo >/outside || echo >inside');
    expect(result).toMatchObject({
      exitCode: 0,
      stdout: ['from the image'],
      stderr: [expect.stringContaining('Read-only')],
    });
  });

  it('is never pulled', async () => {
    await expect(selectSandbox({ backend: 'podman', image: `${image}-absent` })).rejects.toThrow('image not known');
  });
});
