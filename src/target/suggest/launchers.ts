// How to build and start the app in one folder, from its manifests.

export interface Folder {
  names: Set<string>;
  /** The names at the top of the repo, where a workspace keeps its lockfile. */
  topNames: Set<string>;
  /** Empty when the file is missing. */
  read(path: string): Promise<string>;
  list(folder: string): Promise<string[]>;
}

export interface Launch {
  manifest: string;
  port: number;
  build: string[];
  start: string;
  seed?: string[];
  health?: string;
  env?: Record<string, string>;
}

async function node({ names, topNames, read }: Folder): Promise<Launch | undefined> {
  let scripts: Record<string, unknown>;
  try {
    scripts = JSON.parse(await read('package.json')).scripts ?? {};
  } catch {
    return undefined;
  }
  const has = (name: string): boolean => names.has(name) || (topNames.has(name) && !names.has('package-lock.json'));
  const [tool, install] = has('pnpm-lock.yaml')
    ? ['pnpm', 'pnpm install --frozen-lockfile']
    : has('yarn.lock')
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

async function python({ names, read, list }: Folder): Promise<Launch | undefined> {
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
  const flask = (app: string): Launch => ({
    manifest,
    port: 5000,
    build,
    start: `.venv/bin/flask ${app}run --host 127.0.0.1 --port 5000`,
  });
  if (/^FLASK_APP=/m.test(await read('.flaskenv'))) return flask('');
  const packages = [...names, ...(await list('src')).map((name) => `src/${name}`)].filter(
    (name) => /^(src\/)?\w+$/.test(name) && !/^tests?$/.test(name),
  );
  const inPackages = packages.flatMap((name) => ['main', 'app', '__init__'].map((file) => `${name}/${file}.py`));
  for (const path of ['main.py', 'app.py', 'wsgi.py', 'server.py', ...inPackages]) {
    const [, variable, framework] = /^\s*(\w+)\s*=\s*(FastAPI|Flask)\(/m.exec(await read(path)) ?? [];
    const module = path.replace(/(\/__init__)?\.py$/, '').replaceAll('/', '.');
    if (framework === 'FastAPI')
      return {
        manifest,
        port: 8000,
        build,
        start: `.venv/bin/uvicorn ${module}:${variable} --host 127.0.0.1 --port 8000`,
      };
    if (framework === 'Flask') return flask(`--app ${module} `);
  }
  const entry = ['app.py', 'main.py', 'server.py'].find((name) => names.has(name));
  const port = entry && Number(/\bport\s*=\s*(\d{2,5})/.exec(await read(entry))?.[1] ?? 8000);
  return port ? { manifest, port, build, start: `.venv/bin/python ${entry}` } : undefined;
}

async function java({ names, read }: Folder): Promise<Launch | undefined> {
  const manifest = ['pom.xml', 'build.gradle', 'build.gradle.kts'].find((name) => names.has(name));
  const text = manifest ? await read(manifest) : '';
  if (!manifest || !/spring.{0,12}boot/.test(text)) return undefined;
  const maven = names.has('mvnw') ? './mvnw' : 'mvn';
  const gradle = names.has('gradlew') ? './gradlew' : 'gradle';
  const [build, start] =
    manifest === 'pom.xml'
      ? [`${maven} -q -DskipTests package`, `${maven} spring-boot:run`]
      : [`${gradle} --no-daemon assemble`, `${gradle} --no-daemon bootRun`];
  const settings = await read('src/main/resources/application.properties');
  const [, context = ''] = /^server\.servlet\.context-path *= *(\/[\w/-]*\w)/m.exec(settings) ?? [];
  const health = text.includes('actuator') ? `${context}/actuator/health` : undefined;
  return {
    manifest,
    port: 8080,
    build: [build],
    start,
    health,
    env: { SERVER_ADDRESS: '127.0.0.1', SERVER_PORT: '8080' },
  };
}

async function go({ names, list }: Folder): Promise<Launch | undefined> {
  if (!names.has('go.mod')) return undefined;
  const commands = names.has('main.go') ? [] : (await list('cmd')).filter((name) => /^[\w-]+$/.test(name));
  const command = commands.find((name) => /serve|api|web|app/.test(name)) ?? commands[0];
  const build = [`go build -o assayer-app ${command ? `./cmd/${command}` : '.'}`];
  return { manifest: 'go.mod', port: 8080, build, start: './assayer-app', env: { PORT: '8080' } };
}

async function php({ names }: Folder): Promise<Launch | undefined> {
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

/** With the endings of their source files. Node comes last, since apps in other languages keep a package.json too. */
export const LAUNCHERS: [code: RegExp, launch: (folder: Folder) => Promise<Launch | undefined>][] = [
  [/\.py$/, python],
  [/\.(java|kt)$/, java],
  [/\.go$/, go],
  [/\.php$/, php],
  [/\.[cm]?[jt]sx?$/, node],
];
