// The import directions of docs/architecture.md: each folder may import itself and the folders listed.
const base = ['contract', 'platform'];
const scanResult = 'engine/report/result\\.ts';
const ir = ['engine/ir', 'platform/(yaml|openapi)\\.ts'];
const models = [...ir, 'engine/models'];
const resolve = [...models, 'engine/resolve'];
const routes = [...resolve, 'engine/routes'];
const analyses = [...routes, 'engine/taint', 'engine/checks', 'engine/effects', 'engine/access'];
const findings = ['platform', ...models, 'engine/checks', 'engine/report'];
const services = ['advisories', 'config', 'store', 'repos', 'sandbox', 'ai', 'formats', 'target'];
const stages = ['comparison', 'chains', 'candidates', 'verify', 'repro', 'agents'];

const mayImport = {
  contract: [],
  platform: [],
  'engine/ir': [],
  'engine/languages': ir,
  'engine/models': ir,
  'engine/resolve': models,
  'engine/routes': resolve,
  'engine/taint': routes,
  'engine/checks': routes,
  'engine/effects': routes,
  'engine/access': [...routes, 'engine/checks'],
  'engine/report': analyses,
  'engine/dependencies': [...findings, 'advisories', 'engine/languages/go/import-paths\\.ts'],
  'engine/workflows': findings,
  'engine/history': findings,
  'engine/scan': ['engine', 'platform', 'advisories'],
  ...Object.fromEntries(services.map((folder) => [folder, base])),
  chains: [...base, scanResult],
  comparison: [...base, scanResult],
  candidates: [...base, scanResult],
  verify: [...base, 'target'],
  repro: [...base, 'sandbox'],
  agents: [...base, 'ai', 'sandbox'],
  app: [...base, ...services, ...stages, 'engine/scan', scanResult],
  api: [...base, 'app'],
  mcp: [...base, 'app'],
  lsp: [...base, 'app', 'formats'],
  cli: [...base, 'api', 'mcp', 'lsp', 'app', 'config', 'formats'],
};

const within = (folders) => `^src/(${folders.join('|')})(/|$)`;

module.exports = {
  forbidden: [
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
    {
      name: 'unknown-folder',
      severity: 'error',
      from: { path: '^src/', pathNot: within(Object.keys(mayImport)) },
      to: {},
    },
    {
      name: 'layer-ui',
      severity: 'error',
      from: { path: '^ui/' },
      to: { path: '^src/', pathNot: within(['contract']) },
    },
    { name: 'ui-is-a-leaf', severity: 'error', from: { path: '^src/' }, to: { path: '^ui/' } },
    {
      name: 'contract-runs-in-a-browser',
      severity: 'error',
      from: { path: within(['contract']) },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'languages-stand-alone',
      severity: 'error',
      from: { path: '^src/engine/languages/([^/]+)/' },
      to: { path: '^src/engine/languages/[^/]+/', pathNot: '^src/engine/languages/$1/' },
    },
    ...Object.entries(mayImport).map(([folder, allowed]) => ({
      name: `layer-${folder.replace('/', '-')}`,
      severity: 'error',
      from: { path: within([folder]) },
      to: { path: '^src/', pathNot: within([folder, ...allowed]) },
    })),
  ],
  options: {
    exclude: { path: '\\.test\\.ts$|/fixtures/|node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
};
