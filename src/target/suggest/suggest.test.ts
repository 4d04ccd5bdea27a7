import { expect, it } from 'vitest';
import { makeFolder } from '../../../test/support/folders.ts';
import { parseProfile } from '../profile.ts';
import { suggestProfile } from './suggest.ts';

const SCRIPTS = '\uFEFF{"scripts": {"start": "x", "build": "y", "db:seed": "z"}}';

it.each<[Record<string, string>, number, object]>([
  [
    { 'package.json': SCRIPTS, 'package-lock.json': '' },
    3000,
    { build: ['npm ci', 'npm run build'], start: 'npm run start', seed: ['npm run db:seed'] },
  ],
  [
    { 'requirements.txt': '', 'manage.py': '', 'package.json': SCRIPTS },
    8000,
    { start: expect.stringContaining('runserver') },
  ],
  [
    { 'pyproject.toml': '', 'app/main.py': 'api = FastAPI()' },
    8000,
    { start: expect.stringContaining('uvicorn app.main:api') },
  ],
  [
    { 'requirements.txt': '', 'app.py': 'app = Flask(__name__)' },
    5000,
    { start: expect.stringContaining('flask --app app') },
  ],
  [
    { 'pom.xml': 'spring-boot-starter-actuator', mvnw: '' },
    8080,
    { start: './mvnw spring-boot:run', health: '/actuator/health' },
  ],
  [
    { 'go.mod': '', 'cmd/a-tool/main.go': '', 'cmd/server/main.go': '' },
    8080,
    { build: [expect.stringContaining('./cmd/server')] },
  ],
  [{ 'composer.json': '', 'public/index.php': '' }, 8000, { start: 'php -S 127.0.0.1:8000 -t public' }],
  [{ 'compose.yaml': 'services:\n  web:\n    ports:\n      - "4100:80"' }, 4100, { mode: 'compose' }],
])('suggests a valid profile for %j', async (files, port, launch) => {
  const { env_config, target_base_url } = await suggestProfile([{ name: 'app', root: makeFolder(files) }]);
  expect(parseProfile(env_config, target_base_url)).toMatchObject({
    target_base_url: `http://127.0.0.1:${port}`,
    launch,
  });
});

it('says so when no manifest helps', async () => {
  const suggestion = await suggestProfile([{ name: 'app', root: makeFolder({ 'package.json': '{' }) }]);
  expect(suggestion).toMatchObject({
    target_base_url: null,
    env_config: {},
    notes: [expect.stringContaining('No manifest'), expect.stringContaining('No login'), expect.anything()],
  });
});

const draft = (files, repo = {}) => suggestProfile([{ name: 'app', root: makeFolder(files), ...repo }]);
const NODE = '{"scripts": {"start": "x"}}';

it('picks the folder that holds the routes, and names the services that it needs', async () => {
  const files = {
    'package.json': NODE,
    'yarn.lock': '',
    'apps/site/package.json': '{"scripts": {"start": "x"}, "dependencies": {"express": "5"}}',
    'apps/desk/package.json': '{"scripts": {"start": "x"}, "dependencies": {"pg": "8", "ioredis": "5"}}',
    'apps/desk/.env.example': 'DATABASE_URL=postgres://a:hush@db/x\nCOLOUR=red',
    'apps/a;b/package.json': NODE,
  };
  const { env_config, notes } = await draft(files, {
    handlerFiles: ['apps/desk/a.ts', 'apps/desk/b.ts', 'apps/site/c.ts'],
  });
  expect(env_config.launch).toMatchObject({
    build: ['cd apps/desk && yarn install'],
    start: 'cd apps/desk && yarn run start',
  });
  expect(notes[1]).toMatch(/PostgreSQL, Redis\..*\(DATABASE_URL\)/);
  expect((await draft(files)).env_config.launch).toMatchObject({ start: 'cd apps/site && yarn run start' });
});

const post = (path, ...names) => ({
  method: 'POST',
  path,
  inputs: names.map((name) => ({ name, location: 'body', examples: [] })),
});
const [NAME, SECRET] = ['USER_NAME_HERE', 'env:ASSAYER_USER_PASSWORD'];
const basic = { username: NAME, password: SECRET };

it.each([
  [
    'nested JSON fields',
    '',
    [
      post('/users', 'email', 'password'),
      post('/auth/reset', 'password'),
      post('/users/login', 'user.email', 'user.password'),
    ],
    { kind: 'request', path: '/users/login', json: { user: { email: NAME, password: SECRET } }, token: 'auto' },
  ],
  [
    "a page's form",
    '',
    [{ ...post('/signin'), method: 'GET' }, post('/signin', 'login', 'pwd')],
    { kind: 'request', path: '/signin', form: { login: NAME, pwd: SECRET } },
  ],
  ['HTTP Basic', 'http.httpBasic(x)', [post('/users', 'username', 'password')], { kind: 'headers', basic }],
  [
    'a token for HTTP Basic',
    'HTTPBasicAuth(); "Bearer"',
    [post('/api/tokens')],
    { kind: 'request', path: '/api/tokens', basic, token: 'auto' },
  ],
  [
    'another field that is required',
    'r.BasicAuth(); "Bearer"',
    [
      {
        method: 'POST',
        path: '/login',
        encoding: 'form',
        inputs: [{ name: 'device', location: 'form', required: true, examples: [] }],
      },
    ],
    { kind: 'request', path: '/login', basic, form: { device: 'assayer' }, token: 'auto' },
  ],
  ["Spring's own form", 'http.formLogin(x)', [], { kind: 'request', path: '/login', form: basic, token: 'auto' }],
])('drafts a login with %s', async (_, code, leads, login) => {
  const { env_config, target_base_url } = await draft(
    { 'package.json': NODE, 'src/main/java/com/example/a/b/Gate.java': code },
    { leads },
  );
  const { roles } = parseProfile(env_config, target_base_url);
  expect(roles.map(({ admin }) => admin)).toEqual([false, true]);
  expect(roles[0]?.login).toEqual(login);
});
