import { aiReviewRoutes } from './ai-reviews.ts';
import type { Routes } from './api.ts';
import { bundleRoutes } from './bundles.ts';
import { chainRoutes } from './chains.ts';
import { dependencyRoutes } from './dependencies.ts';
import { eventRoutes } from './events.ts';
import { findingRoutes } from './findings.ts';
import { healthRoutes } from './health.ts';
import { importRoutes } from './imports.ts';
import { loginRoutes } from './login.ts';
import { metricsRoutes } from './metrics.ts';
import { openApiRoutes } from './openapi.ts';
import { overviewRoutes } from './overview.ts';
import { pentestRoutes } from './pentests.ts';
import { projectRoutes } from './projects.ts';
import { proofRoutes } from './proofs.ts';
import { quarantineRoutes } from './quarantine.ts';
import { reportRoutes } from './reports.ts';
import { repoRoutes } from './repos.ts';
import { runRoutes } from './runs.ts';
import { setupRoutes } from './setup.ts';
import { traceRoutes } from './traces.ts';
import { uiRoutes } from './ui.ts';
import { webhookRoutes } from './webhook.ts';

/** All that `serve --setup-only` answers. */
export const WIZARD_ROUTES: Routes[] = [healthRoutes, setupRoutes, eventRoutes];

export const ALL_ROUTES: Routes[] = [
  ...WIZARD_ROUTES,
  loginRoutes,
  openApiRoutes,
  projectRoutes,
  repoRoutes,
  runRoutes,
  reportRoutes,
  findingRoutes,
  dependencyRoutes,
  importRoutes,
  quarantineRoutes,
  chainRoutes,
  pentestRoutes,
  proofRoutes,
  traceRoutes,
  aiReviewRoutes,
  bundleRoutes,
  webhookRoutes,
  overviewRoutes,
  metricsRoutes,
  uiRoutes,
];
