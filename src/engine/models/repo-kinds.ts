// The kinds of flaw that lie in a repo beside its code.
import { accessOpened } from './kinds/repo/access-opened.ts';
import { secretInHistory } from './kinds/repo/secret-in-history.ts';
import { vulnerableDependency } from './kinds/repo/vulnerable-dependency.ts';
import { workflowInjection } from './kinds/repo/workflow-injection.ts';
import { workflowSecretExposure } from './kinds/repo/workflow-secret-exposure.ts';
import { workflowUntrustedCode } from './kinds/repo/workflow-untrusted-code.ts';

export const repoKinds = {
  vulnerable_dependency: vulnerableDependency,
  workflow_injection: workflowInjection,
  workflow_untrusted_code: workflowUntrustedCode,
  workflow_secret_exposure: workflowSecretExposure,
  secret_in_history: secretInHistory,
  access_opened: accessOpened,
};

export type RepoKind = keyof typeof repoKinds;
