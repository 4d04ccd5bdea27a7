// The web UI's files. They hold no data and no token, so they are public; the page then signs in to the API.
import { readdir, readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { z } from 'zod';
import { found } from '../contract/errors.ts';
import { packageFile } from '../platform/package-files.ts';
import type { Api } from './api.ts';

/** The first segment of each page's address, as ui/shell/app.tsx routes them. */
const SECTIONS = [
  'setup',
  'projects',
  'runs',
  'findings',
  'dependencies',
  'chains',
  'quarantine',
  'traces',
  'settings',
];

/** With Trusted Types required and no policy allowed, no script can turn text into markup. */
const PAGE_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' blob:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join('; ');

const ASSET_TYPES: Record<string, string> = {
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
};

export function uiRoutes(api: Api): void {
  const config = { access: 'public' } as const;

  for (const url of ['/', ...SECTIONS.flatMap((section) => [`/${section}`, `/${section}/*`])]) {
    api.get(url, { config, schema: { hide: true } }, async (_request, reply) => {
      const page = await readFile(packageFile('dist/ui/index.html'));
      return reply
        .type('text/html; charset=utf-8')
        .headers({ 'content-security-policy': PAGE_POLICY, 'cross-origin-opener-policy': 'same-origin' })
        .send(page);
    });
  }

  api.get(
    '/assets/:name',
    { config, schema: { hide: true, params: z.object({ name: z.string() }) } },
    async ({ params, headers }, reply) => {
      const names = await readdir(packageFile('dist/ui/assets'));
      const name = found(
        names.find((known) => known === params.name),
        'asset',
        params.name,
      );
      const bytes = await readFile(packageFile('dist/ui/assets', name));
      reply.type(ASSET_TYPES[extname(name)] ?? 'application/octet-stream').header('vary', 'accept-encoding');
      if (name.startsWith('app-')) reply.header('cache-control', 'max-age=31536000, immutable');
      if (!/\bgzip\b/.test(headers['accept-encoding'] ?? '')) return reply.send(bytes);
      return reply.header('content-encoding', 'gzip').send(await promisify(gzip)(bytes));
    },
  );
}
