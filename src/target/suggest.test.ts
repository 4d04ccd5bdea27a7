import { expect, it } from 'vitest';
import { makeFolder } from '../../test/support/folders.ts';
import { parseProfile } from './profile.ts';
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
    notes: [expect.stringContaining('No manifest'), expect.anything()],
  });
});
