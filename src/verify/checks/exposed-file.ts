import { type Check, needed } from '../attempts/check.ts';
import { proposePaths, proveServed } from '../oracles/well-known.ts';

/** Debug and config files, each with what its content looks like. */
const SIGNATURES: Record<string, RegExp> = {
  '/.env': /^(?![\s\S]{0,200}<)[\s\S]{0,2000}?^[A-Z][A-Z0-9_]{2,60}=\S/m,
  '/.git/HEAD': /^ref: refs\/heads\//,
  '/actuator/env': /"propertySources"\s*:/,
  '/debug/pprof/': /Types of profiles available/,
  '/debug/vars': /"memstats"\s*:/,
  '/phpinfo.php': /<title>(PHP [\d.]+ - )?phpinfo\(\)/,
  '/console': /Werkzeug Debugger[\s\S]{0,2000}EVALEX = true/,
};

const INFO_PAGE = /info\.php$/i;

/** The source files of the only apps that can serve a path. */
const LANGUAGE_OF: Record<string, RegExp> = {
  '/actuator/env': /\.(java|kt)$/,
  '/debug/pprof/': /\.go$/,
  '/debug/vars': /\.go$/,
  '/phpinfo.php': /\.php$/,
  '/console': /\.py$/,
};

export const exposedFile: Check = {
  id: 'exposed_file',
  cap: 'exposed_file',
  cwe: 538,
  title: 'Debug or config file served to anyone',
  severity: 'High',
  remediation: 'Stop serving the file or turn the debug route off, and replace any secret that it held.',
  budget: 4,
  propose(known) {
    const files = known.endpoints.flatMap(({ handler }) => handler?.path ?? []);
    const allKnown = files.length > 0 && known.profile.targets.length === 0;
    const mayServe = (path: string): boolean =>
      !allKnown || files.some((file) => LANGUAGE_OF[path]?.test(file) ?? true);
    const infoPages = known.endpoints.filter(({ method, path }) => method === 'GET' && INFO_PAGE.test(path));
    return [
      ...proposePaths(known, Object.keys(SIGNATURES).filter(mayServe)),
      ...infoPages.map((endpoint) => ({ endpoint })),
    ];
  },
  prove(trial) {
    const { path } = trial.endpoint;
    return proveServed(
      trial,
      needed(SIGNATURES[INFO_PAGE.test(path) ? '/phpinfo.php' : path], `No signature is known for ${path}.`),
      'such a file',
    );
  },
};
