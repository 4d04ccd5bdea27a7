import { serveLsp } from '../lsp/server.ts';
import type { EngineFlags } from './flags.ts';
import { scanOptionsOf } from './run-local-scan.ts';

export function lsp(flags: EngineFlags & { includeQuarantine?: boolean }): void {
  serveLsp((paths) => scanOptionsOf({ paths }, flags), { includeQuarantine: flags.includeQuarantine });
}
