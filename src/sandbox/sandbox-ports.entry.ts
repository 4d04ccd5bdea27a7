// Runs inside a sandbox as `sandbox-ports.js SOCKET_DIR COMMAND...`: opens the granted ports, then runs the command.
import { spawn } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { relay } from './port-relay.ts';

const [socketDir = '', file = '', ...args] = process.argv.slice(2);

for (const port of readdirSync(socketDir)) {
  await relay({ host: '127.0.0.1', port: Number(port) }, { path: join(socketDir, port) });
}
spawn(file, args, { stdio: 'inherit' }).on('exit', (code, signal) => {
  process.exit(code ?? 128 + constants.signals[signal ?? 'SIGKILL']);
});
