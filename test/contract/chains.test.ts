// A Node gateway that forwards to a Python and a Go service, through the real engine, daemon and command.
import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { Chain } from '../../src/contract/chain.ts';
import { Finding } from '../../src/contract/finding.ts';
import { packageFile } from '../../src/platform/package-files.ts';
import { assayer, scanJson } from '../support/command.ts';
import { type EmbeddedDaemon, startEmbeddedDaemon } from '../support/embedded-daemon.ts';
import { makeFolder, readTree, writeFiles } from '../support/folders.ts';

const FIXTURES = packageFile('test/fixtures/chains');
const REPOS = ['gateway', 'orders', 'files'];
/** The gateway's routes named `/other-…` and `/number` are near misses. */
const EXPECTED = [
  'gateway /download/:name > files path_traversal',
  'gateway /export > orders /orders/export > files command_injection',
  'gateway /find > orders sql_injection',
  'gateway /ping > files command_injection',
  'gateway /relay > files command_injection',
  'gateway /search > orders sql_injection',
];

const describeMembers = (members) =>
  members.map(({ repo, cap, routes }) => `${repo} ${cap === 'forwarded_input' ? routes[0].path : cap}`).join(' > ');

let daemon: EmbeddedDaemon;
beforeAll(async () => {
  daemon = await startEmbeddedDaemon();
});

test('the daemon joins, stamps and keeps chains, and closes a hop when its chain breaks', async () => {
  const { id } = await daemon.createProject();
  const folders = Object.fromEntries(REPOS.map((name) => [name, makeFolder(readTree(`${FIXTURES}/${name}`))]));
  for (const name of REPOS) await daemon.addRepo(id, folders[name], { name });
  const findings = () => daemon.get(`/findings?project_id=${id}`);
  const hopsIn = (all, status) => all.filter((one) => one.cap === 'forwarded_input' && one.status === status);

  const run = await daemon.scan(id);
  const chains = Chain.strict()
    .array()
    .parse(await daemon.get(`/chains?run_id=${run.id}`));
  const first = Finding.strict()
    .array()
    .parse(await findings());
  const membersOf = (chain) => chain.finding_ids.map((member) => first.find((one) => one.id === member));
  expect(chains.map((chain) => describeMembers(membersOf(chain))).sort()).toEqual(EXPECTED);
  expect(hopsIn(first, 'Open').map(({ severity }) => severity)).toEqual(Array(7).fill('Low'));
  for (const finding of first)
    expect(chains.find((one) => one.id === finding.chain_id)?.finding_ids).toContain(finding.id);
  const longest = chains.find(({ repos }) => repos.length === 3);
  expect(await daemon.get(`/chains/${longest.id}`)).toMatchObject({ repos: REPOS, severity: 'Critical' });
  expect(await daemon.get(`/findings?chain_id=${longest.id}`)).toHaveLength(3);
  expect((await daemon.get(`/runs/${run.id}/summary`)).chains).toHaveLength(6);

  const alone = await daemon.scan(id, '?repo=gateway');
  const members = async (path) => (await daemon.get(path)).map(({ finding_ids }) => finding_ids.join()).sort();
  const current = () => members(`/projects/${id}/chains`);
  const all = await members(`/chains?run_id=${run.id}`);
  expect([await members(`/chains?run_id=${alone.id}`), await current()]).toEqual([all, all]);
  const life = (list) => list.map((one) => [one.id, one.status, one.chain_id !== null]);
  expect(life(await findings())).toEqual(life(first));

  // A chain goes with the dismissal of its last finding, and comes back when that is undone.
  const traversal = first.find(({ cap }) => cap === 'path_traversal');
  await daemon.patch(`/findings/${traversal.id}`, { triage_state: 'FalsePositive' });
  expect([await current(), await members(`/chains?run_id=${alone.id}`)].map(({ length }) => length)).toEqual([5, 5]);
  expect(hopsIn(await findings(), 'Closed')).toMatchObject([{ routes: [{ path: '/download/:name' }], chain_id: null }]);
  await daemon.patch(`/findings/${traversal.id}`, { triage_state: 'Open' });
  expect(life(await findings())).toEqual(life(first));

  // A decision on a hop follows its file, and a repo that cannot be read breaks no chain.
  const hop = first.find(({ repo, routes }) => repo === 'gateway' && routes[0].path === '/ping');
  await daemon.patch(`/findings/${hop.id}`, { triage_state: 'Triaged' });
  renameSync(join(folders.gateway, hop.path), join(folders.gateway, 'renamed.js'));
  writeFiles(folders.orders, { '.assayerignore': 'app.py', 'other.py': 'x = 1\n' });
  await daemon.scan(id);
  expect(await daemon.get(`/findings/${hop.id}`)).toMatchObject({ path: 'renamed.js', triage_state: 'Triaged' });
  expect((await current()).filter((chain) => all.includes(chain))).toEqual(all);
  expect(life(await findings())).toEqual(life(first));
  rmSync(join(folders.orders, '.assayerignore'));

  writeFiles(folders.orders, {
    'app.py': readTree(folders.orders)['app.py'].replace("'{request.args['term']}'", "'all'"),
  });
  const mended = await daemon.scan(id, '?repo=orders');
  expect(await daemon.get(`/chains?run_id=${mended.id}`)).toHaveLength(1);
  expect(await current()).toHaveLength(4);
  const last = await findings();
  expect(
    hopsIn(last, 'Closed')
      .map((hop) => [hop.routes[0].path, hop.chain_id])
      .sort(),
  ).toEqual([
    ['/find', null],
    ['/search', null],
  ]);
  expect(hopsIn(last, 'Open')).toHaveLength(5);
  expect(await daemon.get(`/runs/${mended.id}/diff`)).toMatchObject({ new: [], regressed: [] });
}, 180_000);

test('the command shows the same chains, and no hop as a finding', () => {
  const { chains, findings } = scanJson(FIXTURES, ...REPOS);
  const described = chains.map(({ hops, finding_ids }) =>
    describeMembers([...hops, findings.find(({ id }) => id === finding_ids.at(-1))]),
  );
  expect(described.sort()).toEqual(EXPECTED);
  expect(findings.map(({ repo }) => repo)).not.toContain('gateway');
  for (const { chain_id } of findings) expect(chains.map(({ id }) => id)).toContain(chain_id);
  expect(assayer(FIXTURES, ['scan', ...REPOS]).stdout).toContain(
    'Chain: Path traversal in files, reached from gateway',
  );
}, 120_000);

test('URL templates, renamed fields and the rest of a path join a Java caller to a Go service', () => {
  const folder = makeFolder({
    'front/Front.java': `
      import java.util.Map;
      import org.springframework.web.bind.annotation.*;
      import org.springframework.web.client.RestTemplate;
      @RestController class Front {
        RestTemplate http;
        @GetMapping("/slot") void slot(String x) { http.getForObject("http://back/run/{id}?q={q}", String.class, 1, x); }
        @GetMapping("/other-slot") void other(String x) { http.getForObject("http://back/run/{id}?q={q}", String.class, x, 1); }
        @GetMapping("/field") void field(String x) { http.postForObject("http://back/job", Map.of("command_line", x), String.class); }
        @GetMapping("/other-field") void cmd(String x) { http.postForObject("http://back/job", Map.of("cmd", x), String.class); }
        @GetMapping("/rest") void rest(String x) { http.getForObject("http://back/files/docs/" + x, String.class); }
      }`,
    'back/main.go': `package main
      import ("os"; "os/exec"; "github.com/gin-gonic/gin")
      type Job struct { Cmd string \`json:"command_line"\` }
      func main() {
        r := gin.Default()
        r.GET("/run/:id", func(c *gin.Context) { exec.Command("sh", "-c", c.Query("q")) })
        r.POST("/job", func(c *gin.Context) { var job Job; c.BindJSON(&job); exec.Command("sh", "-c", job.Cmd) })
        r.GET("/files/*path", func(c *gin.Context) { os.Open("/srv" + c.Param("path")) })
      }`,
  });
  const { chains } = scanJson(folder, 'front', 'back');
  expect(chains.map(({ hops }) => hops[0].routes[0].path).sort()).toEqual(['/field', '/rest', '/slot']);
}, 120_000);
