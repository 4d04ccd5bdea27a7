// The kinds of flaw that need no flow of input to show. Each is a file in kinds/checks.
import { clientDecidedAccess } from './kinds/checks/client-decided-access.ts';
import { credentialInResponse } from './kinds/checks/credential-in-response.ts';
import { csrfOff } from './kinds/checks/csrf-off.ts';
import { debugMode } from './kinds/checks/debug-mode.ts';
import { errorInResponse } from './kinds/checks/error-in-response.ts';
import { fixedIv } from './kinds/checks/fixed-iv.ts';
import { hardcodedSecret } from './kinds/checks/hardcoded-secret.ts';
import { insecureCookie } from './kinds/checks/insecure-cookie.ts';
import { missingAuthentication } from './kinds/checks/missing-authentication.ts';
import { missingCsrfDefence } from './kinds/checks/missing-csrf-defence.ts';
import { missingOwnerCheck } from './kinds/checks/missing-owner-check.ts';
import { permissiveCors } from './kinds/checks/permissive-cors.ts';
import { plainPassword } from './kinds/checks/plain-password.ts';
import { scriptReadableCookie } from './kinds/checks/script-readable-cookie.ts';
import { secretInLog } from './kinds/checks/secret-in-log.ts';
import { secretInResponse } from './kinds/checks/secret-in-response.ts';
import { sessionFixation } from './kinds/checks/session-fixation.ts';
import { shortKey } from './kinds/checks/short-key.ts';
import { stackTraceInResponse } from './kinds/checks/stack-trace-in-response.ts';
import { tlsVerificationOff } from './kinds/checks/tls-verification-off.ts';
import { tokenVerificationOff } from './kinds/checks/token-verification-off.ts';
import { unsafeSetting } from './kinds/checks/unsafe-setting.ts';
import { weakCipher } from './kinds/checks/weak-cipher.ts';
import { weakHash } from './kinds/checks/weak-hash.ts';
import { weakPasswordHash } from './kinds/checks/weak-password-hash.ts';
import { weakRandom } from './kinds/checks/weak-random.ts';

export const checkKinds = {
  hardcoded_secret: hardcodedSecret,
  weak_hash: weakHash,
  weak_password_hash: weakPasswordHash,
  plain_password: plainPassword,
  weak_cipher: weakCipher,
  short_key: shortKey,
  fixed_iv: fixedIv,
  weak_random: weakRandom,
  tls_verification_off: tlsVerificationOff,
  token_verification_off: tokenVerificationOff,
  debug_mode: debugMode,
  insecure_cookie: insecureCookie,
  script_readable_cookie: scriptReadableCookie,
  permissive_cors: permissiveCors,
  csrf_off: csrfOff,
  unsafe_setting: unsafeSetting,
  secret_in_log: secretInLog,
  secret_in_response: secretInResponse,
  stack_trace_in_response: stackTraceInResponse,
  error_in_response: errorInResponse,
  credential_in_response: credentialInResponse,
  session_fixation: sessionFixation,
  missing_csrf_defence: missingCsrfDefence,
  missing_authentication: missingAuthentication,
  missing_owner_check: missingOwnerCheck,
  client_decided_access: clientDecidedAccess,
};

export type CheckKind = keyof typeof checkKinds;
export const checkKindNames = Object.keys(checkKinds) as CheckKind[];
