// Drafts a launch profile from the repos. It only reads: nothing is run until the operator saves it.
import { readdir } from 'node:fs/promises';
import { posix } from 'node:path';
import type { ProfileSuggestion } from '../../contract/profile.ts';
import { findRepoFiles, readRepoFile } from '../../platform/repo-file.ts';
import { variableName } from '../secrets.ts';
import { type Folder, LAUNCHERS, type Launch } from './launchers.ts';
import { draftLogin, type LoginLead } from './login.ts';
import { servicesNote } from './services.ts';

export interface DraftedRepo {
  name: string;
  root: string;
  /** The file of each route's handler. */
  handlerFiles?: string[];
  leads?: LoginLead[];
}

interface Server {
  repo: DraftedRepo;
  /** Within the repo; empty for its top. */
  path: string;
  launch: Launch;
  score: number;
}

const MANIFEST =
  /^(package\.json|requirements\.txt|pyproject\.toml|pom\.xml|build\.gradle(\.kts)?|go\.mod|composer\.json)$/;
const COMPOSE = /^(docker-)?compose\.ya?ml$/;
const SERVER_LIBRARY =
  /"(express|fastify|koa|hono|@nestjs\/core|@hapi\/hapi)"|django|flask|fastapi|spring.{0,12}boot|^module |laravel|symfony|slim/im;
/** It is pasted into a shell command. */
const PLAIN_FOLDER = /^(\w[\w.@-]*(\/|$))*$/;
const MAX_FOLDERS = 200;

const listIn = async (root: string, path: string): Promise<string[]> =>
  (await readdir(`${root}/${path}`).catch(() => [])).sort();

async function folderAt(root: string, path: string): Promise<Folder> {
  return {
    names: new Set(await listIn(root, path)),
    topNames: new Set(await listIn(root, '')),
    list: (below) => listIn(root, posix.join(path, below)),
    read: async (file) => (await readRepoFile(root, posix.join(path, file))) ?? '',
  };
}

/** Each way to start something in the repo. Its score is the routes that lie in it and in no such folder below. */
async function serversOf(repo: DraftedRepo): Promise<Server[]> {
  const folders = (await findRepoFiles(repo.root, MANIFEST)).map((file) => file.replace(/\/?[^/]*$/, ''));
  const paths = [...new Set(['', ...folders])].filter((path) => PLAIN_FOLDER.test(path)).slice(0, MAX_FOLDERS);
  const servers: Server[] = [];
  for (const [code, launcher] of LAUNCHERS) {
    let files = (repo.handlerFiles ?? []).filter((file) => code.test(file));
    for (const path of paths.toSorted((a, b) => b.length - a.length)) {
      const folder = await folderAt(repo.root, path);
      const launch = await launcher(folder);
      if (!launch) continue;
      const elsewhere = files.filter((file) => path !== '' && !file.startsWith(`${path}/`));
      // Without a scan, a server's library decides, and then the top of the repo.
      const hint = (SERVER_LIBRARY.test(await folder.read(launch.manifest)) ? 0.5 : 0) + (path === '' ? 0.25 : 0);
      servers.push({ repo, path, launch, score: files.length - elsewhere.length + hint });
      files = elsewhere;
    }
  }
  return servers;
}

async function byCommands({ repo, path, launch }: Server): Promise<ProfileSuggestion> {
  const { manifest, port, build, start, seed = [], ...rest } = launch;
  const within = (command: string): string => (path ? `cd ${path} && ${command}` : command);
  const fields = Object.entries({ build: build.map(within), start: within(start), seed: seed.map(within), ...rest });
  const [folder, top] = [await folderAt(repo.root, path), await folderAt(repo.root, '')];
  const compose = [...top.names].find((file) => COMPOSE.test(file));
  const samples = [folder, top].flatMap(({ names, read }) =>
    [...names].filter((name) => /env\.(example|sample|dist|template)$/.test(name)).map(read),
  );
  const manifests = `${await folder.read(manifest)}\n${compose ? await top.read(compose) : ''}`;
  return {
    target_base_url: `http://127.0.0.1:${port}`,
    env_config: {
      launch: {
        mode: 'commands',
        repo: repo.name,
        ...Object.fromEntries(fields.filter(([, value]) => String(value ?? '') !== '')),
      },
    },
    notes: [
      `The commands follow from ${repo.name}'s ${posix.join(path, manifest)}. Check them, the port, and that the app binds to loopback.`,
      ...servicesNote(manifests, (await Promise.all(samples)).join('\n')),
      ...(compose ? [`The repo has ${compose}. If the app needs its services, use launch mode "compose".`] : []),
    ],
  };
}

async function byCompose(repos: DraftedRepo[]): Promise<ProfileSuggestion> {
  for (const { name, root } of repos) {
    const compose = (await listIn(root, '')).find((file) => COMPOSE.test(file));
    if (!compose) continue;
    const port = /^\s*-\s*["']?(?:[\d.]+:)?(\d{2,5}):\d+/m.exec((await readRepoFile(root, compose)) ?? '')?.[1];
    return {
      target_base_url: port ? `http://127.0.0.1:${port}` : null,
      env_config: { launch: { mode: 'compose', repo: name } },
      notes: [`The app is started from ${name}'s ${compose}. Check that the port is the app's own.`],
    };
  }
  const none =
    'No manifest says how to start the app (a git repo must be scanned first). For an app that is already up, its URL is enough.';
  return { target_base_url: null, env_config: {}, notes: [none] };
}

export async function suggestProfile(repos: DraftedRepo[]): Promise<ProfileSuggestion> {
  const [server] = (await Promise.all(repos.map(serversOf))).flat().toSorted((a, b) => b.score - a.score);
  const { target_base_url, env_config, notes } = server ? await byCommands(server) : await byCompose(repos);
  const repo = server?.repo ?? repos[0];
  const login =
    repo &&
    (await draftLogin(
      repos.flatMap(({ leads = [] }) => leads),
      repo.root,
    ));
  const roles = (login ? ['user', 'admin'] : []).map((name) => ({
    name,
    ...(name === 'admin' && { admin: true }),
    login: login?.loginOf(`${name.toUpperCase()}_NAME_HERE`, `env:${variableName(name, 'password')}`),
  }));
  const collections = repo ? await findRepoFiles(repo.root, /\.postman_collection\.json$/) : [];
  const seeds = collections.map((path) => `${repo?.name}:${path}`);
  return {
    target_base_url,
    env_config: { ...env_config, ...(seeds.length > 0 && { seeds }), ...(login && { roles }) },
    notes: [
      ...notes,
      login
        ? `${login.note} Put in each role's user name, set its password's variable, and drop a role that the app lacks.`
        : 'No login was found in the source (in the daemon, scan first). Add roles to test behind one.',
      'Two roles of different tenants and an admin let every template run.',
    ],
  };
}
