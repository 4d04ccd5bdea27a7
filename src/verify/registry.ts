import type { BusinessLogicTemplate } from '../contract/business-logic.ts';
import type { Check, Template } from './attempts/check.ts';
import { codeInjection } from './checks/code-injection.ts';
import { commandInjection } from './checks/command-injection.ts';
import { cors } from './checks/cors.ts';
import { csrf } from './checks/csrf.ts';
import { exposedCredentials } from './checks/exposed-credentials.ts';
import { exposedDiagnostics } from './checks/exposed-diagnostics.ts';
import { exposedFile } from './checks/exposed-file.ts';
import { knownTokenKey } from './checks/known-token-key.ts';
import { ldapInjection } from './checks/ldap-injection.ts';
import { nosqlInjection } from './checks/nosql-injection.ts';
import { openRedirect } from './checks/open-redirect.ts';
import { pathTraversal } from './checks/path-traversal.ts';
import { sessionCookie } from './checks/session-cookie.ts';
import { sqlInjection } from './checks/sql-injection.ts';
import { ssrf } from './checks/ssrf.ts';
import { templateInjection } from './checks/template-injection.ts';
import { templateInjectionStored } from './checks/template-injection-stored.ts';
import { tokenKeyConfusion } from './checks/token-key-confusion.ts';
import { unverifiedToken } from './checks/unverified-token.ts';
import { xpathInjection } from './checks/xpath-injection.ts';
import { xssDom } from './checks/xss-dom.ts';
import { xssReflected } from './checks/xss-reflected.ts';
import { xssStored } from './checks/xss-stored.ts';
import { xxe } from './checks/xxe.ts';
import { anonymousAccess } from './templates/anonymous-access.ts';
import { concurrentRedemption } from './templates/concurrent-redemption.ts';
import { couponReuse } from './templates/coupon-reuse.ts';
import { crossTenantWrite } from './templates/cross-tenant-write.ts';
import { emailChangeWithoutReauth } from './templates/email-change-without-reauth.ts';
import { functionLevelAuthorization } from './templates/function-level-authorization.ts';
import { inviteReuse } from './templates/invite-reuse.ts';
import { massAssignment } from './templates/mass-assignment.ts';
import { passwordResetTokenMisuse } from './templates/password-reset-token-misuse.ts';
import { priceQuantityTampering } from './templates/price-quantity-tampering.ts';
import { refundReplay } from './templates/refund-replay.ts';
import { sessionAfterLogout } from './templates/session-after-logout.ts';
import { tenantObjectIsolation } from './templates/tenant-object-isolation.ts';
import { unsignedWebhook } from './templates/unsigned-webhook.ts';
import { workflowStepSkip } from './templates/workflow-step-skip.ts';

export const ORACLES: Check[] = [
  sqlInjection,
  nosqlInjection,
  xpathInjection,
  ldapInjection,
  xssReflected,
  xssDom,
  xssStored,
  pathTraversal,
  openRedirect,
  commandInjection,
  codeInjection,
  templateInjection,
  templateInjectionStored,
  ssrf,
  xxe,
  cors,
  sessionCookie,
  csrf,
  unverifiedToken,
  knownTokenKey,
  tokenKeyConfusion,
  exposedFile,
  exposedDiagnostics,
  exposedCredentials,
];

export const TEMPLATES: Template[] = [
  tenantObjectIsolation,
  functionLevelAuthorization,
  anonymousAccess,
  crossTenantWrite,
  massAssignment,
  priceQuantityTampering,
  couponReuse,
  refundReplay,
  concurrentRedemption,
  workflowStepSkip,
  emailChangeWithoutReauth,
  passwordResetTokenMisuse,
  inviteReuse,
  unsignedWebhook,
  sessionAfterLogout,
];

export function checkNamed(id: string): Check | undefined {
  return [...ORACLES, ...TEMPLATES].find((check) => check.id === id);
}

export function describeTemplate({ id, title, severity, needs, template }: Template): BusinessLogicTemplate {
  const mutability = needs === 'state_changing' ? 'state_changing' : 'read_only';
  return { id, title, ...template, mutability, default_severity: severity, availability: 'executable' };
}
