// Installs the locked dependencies when they are missing or stale, so `npm start` and `npm test` work in a fresh clone.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const stamp = 'node_modules/.assayer-lock-hash';
const wanted = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');

if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== wanted) {
  // The grammar packages' install scripts build native bindings; we use only their WebAssembly.
  execSync('npm ci --ignore-scripts --include=dev', { stdio: 'inherit' });
  writeFileSync(stamp, wanted);
}
