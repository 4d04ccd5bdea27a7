import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { packageFile } from '../../src/platform/package-files.ts';
import { afterEachFile } from '../support/after-file.ts';
import { makeFolder } from '../support/folders.ts';

const SOURCE = packageFile('test/agents/fixtures/payroll.cjs');

export const LOGINS = {
  ALICE_AUTH: 'Key alice-secret-1234',
  BOB_AUTH: 'Key bob-secret-5678',
  ROOT_AUTH: 'Key root-secret-3456',
};
/** Each is in the source, its settings, a reply or the daemon's environment, and none may reach a model. */
export const SECRETS = /(alice|bob|root|source|handler|dotenv|daemon)-secret-\d+/;

const servers = [];
afterEachFile(() => {
  for (const server of servers) server.close().closeAllConnections();
});

/** An app on loopback whose one flaw no rule finds, as a project of the daemon. */
export async function payrollProject(daemon, launch = {}) {
  const require = createRequire(import.meta.url);
  delete require.cache[SOURCE];
  const app = require(SOURCE);
  app.locals.users = { [LOGINS.ALICE_AUTH]: 'alice', [LOGINS.BOB_AUTH]: 'bob', [LOGINS.ROOT_AUTH]: 'root' };
  const log = [];
  app.on('asked', (line) => log.push(line));
  const server = app.listen(0, '127.0.0.1');
  servers.push(server);
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const role = (name, fields) => ({
    name,
    login: { kind: 'headers', headers: { Authorization: `env:${name.toUpperCase()}_AUTH` } },
    ...fields,
  });
  const project = await daemon.createProject({
    target_base_url: url,
    env_config: {
      launch,
      // Its listeners are the test's, so the source cannot show what `emit` does.
      read_only: ['/inbox', '/payslip', '/contract', '/canteen', '/hook/**'],
      roles: [role('alice', { tenant: 'a' }), role('bob', { tenant: 'b' }), role('root', { admin: true })],
      limits: { requests_per_second: 2000 },
    },
  });
  const folder = makeFolder({ 'app.js': readFileSync(SOURCE), '.env': 'SMTP=dotenv-secret-1\n' });
  await daemon.addRepo(project.id, folder);
  const start = async (body = {}) => (await daemon.post(`/projects/${project.id}/pentest`, body)).run_id;
  return {
    ...{ app, url, log, folder, start, id: project.id },
    pentest: async (body) => daemon.waitForRun(await start(body)),
    quarantine: async () =>
      (await daemon.get(`/quarantine?project_id=${project.id}`)).filter(({ kind }) => kind === 'candidate'),
  };
}
