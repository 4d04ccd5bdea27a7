import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const MAX_REMEMBERED_CALLS = 10_000;

/** A loopback server that a probe asks the target to call. It serves nothing and remembers which paths were asked for. */
export class CallbackListener {
  readonly #heard = new Set<string>();
  #server: Promise<Server> | undefined;

  async urlFor(marker: string): Promise<string> {
    this.#server ??= this.#listen();
    return `http://127.0.0.1:${((await this.#server).address() as AddressInfo).port}/${marker}`;
  }

  /** Whether the marker's URL was requested, by now or within `patienceMs`. */
  async heard(marker: string, patienceMs: number): Promise<boolean> {
    const deadline = Date.now() + patienceMs;
    while (!this.#heard.has(marker) && Date.now() < deadline) await sleep(10);
    return this.#heard.has(marker);
  }

  async close(): Promise<void> {
    const server = await this.#server;
    server?.close();
    server?.closeAllConnections();
  }

  async #listen(): Promise<Server> {
    const server = createServer((request, response) => {
      const [, marker] = /^\/([a-z0-9]+)/.exec(request.url ?? '') ?? [];
      if (marker && this.#heard.size < MAX_REMEMBERED_CALLS) this.#heard.add(marker);
      response.writeHead(200, { 'content-type': 'text/plain' }).end();
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return server;
  }
}
