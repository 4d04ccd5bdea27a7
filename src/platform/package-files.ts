import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

// The package finds itself by name, which works from both the source tree and the bundle.
const require = createRequire(import.meta.url);
const root = dirname(require.resolve('assayer/package.json'));

export const version: string = (require('assayer/package.json') as { version: string }).version;

/** The path of a file that ships with Assayer, such as `dist/grammars/tree-sitter-java.wasm`. */
export function packageFile(...parts: string[]): string {
  return join(root, ...parts);
}
