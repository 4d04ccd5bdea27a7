// Suggests a launch profile from a repo's manifests. It only reads: nothing is run until the operator saves it.
import { readdir } from 'node:fs/promises';
import type { ProfileSuggestion } from '../contract/profile.ts';
import { readRepoFile } from '../platform/repo-file.ts';

interface Repo {
  names: Set<string>;
  /** Empty when the file is missing. */
  read(path: string): Promise<string>;
  list(folder: string): Promise<string[]>;
}

interface Launch {
  manifest: string;
  port: number;
  build: string[];
  start: string;
  seed?: string[];
  health?: string;
  env?: Record<string, string>;
}

async function node({ names, read }: Repo): Promise<Launch | undefined> {
  let scripts: Record<string, unknown>;
  try {
    scripts = JSON.parse(await read('package.json')).scripts ?? {};
  } catch {
    return undefined;
  }
  const [tool, install] = names.has('pnpm-lock.yaml')
    ? ['pnpm', 'pnpm install --frozen-lockfile']
    : names.has('yarn.lock')
      ? ['yarn', 'yarn install']
      : ['npm', names.has('package-lock.json') ? 'npm ci' : 'npm install'];
  const run = (...wanted: string[]): string[] =>
    wanted
      .filter((name) => scripts[name])
      .slice(0, 1)
      .map((name) => `${tool} run ${name}`);
  const entry = ['server.js', 'app.js', 'index.js'].find((name) => names.has(name));
  const start = run('start', 'dev', 'serve')[0] ?? (entry && `node ${entry}`);
  const launch = { manifest: 'package.json', port: 3000, env: { PORT: '3000' } };
  return start ? { ...launch, build: [install, ...run('build')], start, seed: run('seed', 'db:seed') } : undefined;
}

async function python({ names, read }: Repo): Promise<Launch | undefined> {
  const manifest = ['requirements.txt', 'pyproject.toml'].find((name) => names.has(name));
  if (!manifest) return undefined;
  const build = [
    'python3 -m venv .venv',
    `.venv/bin/pip install ${manifest === 'requirements.txt' ? '-r requirements.txt' : '.'}`,
  ];
  if (names.has('manage.py')) {
    const manage = '.venv/bin/python manage.py';
    return {
      manifest,
      port: 8000,
      build: [...build, `${manage} migrate`],
      start: `${manage} runserver --noreload 127.0.0.1:8000`,
    };
  }
  for (const path of ['main.py', 'app.py', 'wsgi.py', 'server.py', 'app/main.py', 'app/__init__.py']) {
    const [, variable, framework] = /^\s*(\w+)\s*=\s*(FastAPI|Flask)\(/m.exec(await read(path)) ?? [];
    const module = path.replace(/(\/__init__)?\.py$/, '').replaceAll('/', '.');
    if (framework === 'FastAPI')
      return {
        manifest,
        port: 8000,
        build,
        start: `.venv/bin/uvicorn ${module}:${variable} --host 127.0.0.1 --port 8000`,
      };
    if (framework === 'Flask')
      return { manifest, port: 5000, build, start: `.venv/bin/flask --app ${module} run --host 127.0.0.1 --port 5000` };
  }
  const entry = ['app.py', 'main.py', 'server.py'].find((name) => names.has(name));
  const port = entry && Number(/\bport\s*=\s*(\d{2,5})/.exec(await read(entry))?.[1] ?? 8000);
  return port ? { manifest, port, build, start: `.venv/bin/python ${entry}` } : undefined;
}

async function java({ names, read }: Repo): Promise<Launch | undefined> {
  const manifest = ['pom.xml', 'build.gradle', 'build.gradle.kts'].find((name) => names.has(name));
  const text = manifest ? await read(manifest) : '';
  if (!manifest || !/spring.{0,12}boot/.test(text)) return undefined;
  const maven = names.has('mvnw') ? './mvnw' : 'mvn';
  const gradle = names.has('gradlew') ? './gradlew' : 'gradle';
  const [build, start] =
    manifest === 'pom.xml'
      ? [`${maven} -q -DskipTests package`, `${maven} spring-boot:run`]
      : [`${gradle} --no-daemon assemble`, `${gradle} --no-daemon bootRun`];
  const health = text.includes('actuator') ? '/actuator/health' : undefined;
  return {
    manifest,
    port: 8080,
    build: [build],
    start,
    health,
    env: { SERVER_ADDRESS: '127.0.0.1', SERVER_PORT: '8080' },
  };
}

async function go({ names, list }: Repo): Promise<Launch | undefined> {
  if (!names.has('go.mod')) return undefined;
  const commands = names.has('main.go') ? [] : (await list('cmd')).filter((name) => /^[\w-]+$/.test(name));
  const command = commands.find((name) => /serve|api|web|app/.test(name)) ?? commands[0];
  const build = [`go build -o assayer-app ${command ? `./cmd/${command}` : '.'}`];
  return { manifest: 'go.mod', port: 8080, build, start: './assayer-app', env: { PORT: '8080' } };
}

async function php({ names }: Repo): Promise<Launch | undefined> {
  const manifest = ['composer.json', 'index.php'].find((name) => names.has(name));
  if (!manifest) return undefined;
  const build = names.has('composer.json') ? ['composer install --no-interaction'] : [];
  if (names.has('artisan'))
    return {
      manifest,
      port: 8000,
      build,
      start: 'php artisan serve --host 127.0.0.1 --port 8000',
      seed: ['php artisan migrate --seed --force'],
    };
  return { manifest, port: 8000, build, start: `php -S 127.0.0.1:8000${names.has('public') ? ' -t public' : ''}` };
}

/** Node comes last, since apps in other languages keep a package.json for their pages. */
const LANGUAGES = [python, java, go, php, node];

async function suggestFor(name: string, root: string): Promise<ProfileSuggestion | undefined> {
  const list = async (folder: string): Promise<string[]> => (await readdir(`${root}/${folder}`).catch(() => [])).sort();
  const repo: Repo = {
    names: new Set(await list('')),
    list,
    read: async (path) => (await readRepoFile(root, path)) ?? '',
  };
  const compose = [...repo.names].find((file) => /^(docker-)?compose\.ya?ml$/.test(file));
  for (const language of LANGUAGES) {
    const { manifest, port, ...launch } = (await language(repo)) ?? {};
    if (!manifest) continue;
    const fields = Object.entries(launch).filter(([, value]) => value !== undefined && String(value) !== '');
    return {
      target_base_url: `http://127.0.0.1:${port}`,
      env_config: { launch: { mode: 'commands', repo: name, ...Object.fromEntries(fields) } },
      notes: [
        `The commands follow from ${name}'s ${manifest}. Check them, the port, and that the app binds to loopback.`,
        ...(compose ? [`The repo has ${compose}. If the app needs its services, use launch mode "compose".`] : []),
      ],
    };
  }
  if (!compose) return undefined;
  const port = /^\s*-\s*["']?(?:[\d.]+:)?(\d{2,5}):\d+/m.exec(await repo.read(compose))?.[1];
  return {
    target_base_url: port ? `http://127.0.0.1:${port}` : null,
    env_config: { launch: { mode: 'compose', repo: name } },
    notes: [`The app is started from ${name}'s ${compose}. Check that the port is the app's own.`],
  };
}

export async function suggestProfile(repos: { name: string; root: string }[]): Promise<ProfileSuggestion> {
  const roles = 'Add roles to test behind a login: two of different tenants and an admin let every template run.';
  for (const { name, root } of repos) {
    const suggestion = await suggestFor(name, root);
    if (suggestion) return { ...suggestion, notes: [...suggestion.notes, roles] };
  }
  const none =
    'No manifest says how to start the app (a git repo must be scanned first). For an app that is already up, its URL is enough.';
  return { target_base_url: null, env_config: {}, notes: [none, roles] };
}
