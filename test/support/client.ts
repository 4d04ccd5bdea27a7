import { request } from 'undici';
import WebSocket from 'ws';
import { waitFor } from './wait.ts';

export interface CallOptions {
  /** Sent as JSON, unless it is a string or bytes. */
  body?: unknown;
  headers?: Record<string, string>;
  /** Null sends no token. */
  token?: string | null;
}

let names = 0;

/** Talks to a daemon over real sockets. A path that starts with neither `/api/` nor `/webhook/` is under `/api/v1`. */
export class Client {
  readonly url: string;
  readonly token: string;

  constructor(url: string, token: string) {
    this.url = url;
    this.token = token;
  }

  /** Never throws for a status. `body` is parsed when the reply is JSON. */
  async call(method: string, path: string, { body, headers, token = this.token }: CallOptions = {}) {
    const isRaw = typeof body === 'string' || body instanceof Uint8Array;
    const reply = await request(this.url + (/^\/(api|webhook)\//.test(path) ? path : `/api/v1${path}`), {
      method,
      body: isRaw ? body : JSON.stringify(body),
      reset: true,
      headers: {
        ...(token !== null && { authorization: `Bearer ${token}` }),
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...headers,
      },
    });
    const bytes = Buffer.from(await reply.body.arrayBuffer());
    const text = bytes.toString();
    const isJson = /[/+]json/.test(String(reply.headers['content-type'])) && text !== '';
    return { status: reply.statusCode, headers: reply.headers, bytes, text, body: isJson ? JSON.parse(text) : text };
  }

  /** The body of a 200; throws on any other status. */
  async ok(method: string, path: string, body?: unknown) {
    const reply = await this.call(method, path, { body });
    if (reply.status !== 200) throw new Error(`${method} ${path} gave ${reply.status}: ${reply.text}`);
    return reply.body;
  }

  get(path: string) {
    return this.ok('GET', path);
  }

  post(path: string, body?: unknown) {
    return this.ok('POST', path, body);
  }

  patch(path: string, body: unknown) {
    return this.ok('PATCH', path, body);
  }

  createProject(fields: object = {}) {
    return this.post('/projects', { name: `project ${++names}`, ...fields });
  }

  /** A `local-path` repo, unless `fields` says otherwise. */
  addRepo(projectId: string, source: string, fields: object = {}) {
    const repo = { name: `repo-${++names}`, source_kind: 'local-path', source_url_or_path: source, i_own_this: true };
    return this.post(`/projects/${projectId}/repos`, { ...repo, ...fields });
  }

  /** The run's record once it has ended. */
  waitForRun(runId: string) {
    return waitFor(`the end of ${runId}`, async () => {
      const run = await this.get(`/runs/${runId}`);
      return run.status !== 'Running' && run;
    });
  }

  /** Scans to the end, and gives the run. */
  async scan(projectId: string, query = '') {
    return this.waitForRun((await this.post(`/projects/${projectId}/scan${query}`)).run_id);
  }

  /** The `data` of each event in the run's log. */
  async eventsOf(runId: string) {
    const lines = (await this.get(`/runs/${runId}/events.jsonl`)).split('\n').filter(Boolean);
    return lines.map((line: string) => JSON.parse(line).event.data);
  }

  /** An open event socket; `frames` fills as they come. Rejects with the status of a refusal. */
  async listen(query = '', headers: Record<string, string> = { authorization: `Bearer ${this.token}` }) {
    const socket = new WebSocket(`${this.url.replace('http', 'ws')}/api/v1/events${query}`, { headers });
    const frames: ReturnType<typeof JSON.parse>[] = [];
    socket.on('message', (data) => frames.push(String(data) === 'pong' ? 'pong' : JSON.parse(String(data))));
    const closed = new Promise<number>((resolve) => socket.once('close', resolve));
    await new Promise((resolve, reject) => socket.once('open', resolve).on('error', reject));
    const until = (kind: string, runId?: string) =>
      waitFor(kind, () => frames.find(({ data }) => data?.kind === kind && (!runId || data.run_id === runId)));
    return { socket, frames, closed, until };
  }
}
