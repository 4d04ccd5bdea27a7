import { Health } from '../contract/common.ts';
import { version } from '../platform/package-files.ts';
import type { Api } from './api.ts';

export function healthRoutes(api: Api): void {
  api.get(
    '/api/v1/health',
    { config: { access: 'public' }, schema: { summary: 'Whether the daemon is up', response: { 200: Health } } },
    async () => ({ status: 'ok', version }),
  );
}
