// Tells the operator's own source from dependencies, build output and other things that share its extensions.
import { extensionOf } from '../languages/shebang.ts';

const OTHER_LANGUAGES: Record<string, string[]> = {
  'ASP.NET pages': ['.aspx', '.ascx', '.cshtml', '.razor'],
  'C or C++': ['.c', '.cc', '.cpp', '.cxx', '.h', '.hpp'],
  'C#': ['.cs'],
  Clojure: ['.clj', '.cljs'],
  CoffeeScript: ['.coffee'],
  Dart: ['.dart'],
  Elixir: ['.ex', '.exs'],
  Erlang: ['.erl'],
  'F#': ['.fs'],
  Groovy: ['.groovy'],
  Haskell: ['.hs'],
  'Jupyter notebooks': ['.ipynb'],
  Kotlin: ['.kt'],
  Lua: ['.lua'],
  'Objective-C': ['.m', '.mm'],
  Perl: ['.pl', '.pm'],
  PowerShell: ['.ps1'],
  Ruby: ['.rb', '.erb'],
  Rust: ['.rs'],
  Scala: ['.scala'],
  'shell scripts': ['.sh', '.bash'],
  Solidity: ['.sol'],
  Svelte: ['.svelte'],
  Swift: ['.swift'],
  'Visual Basic': ['.vb'],
};

const otherLanguageByExtension = new Map(
  Object.entries(OTHER_LANGUAGES).flatMap(([name, extensions]) => extensions.map((extension) => [extension, name])),
);

/** Names the language of a source file that has no front end, so that the gap is reported. */
export function otherLanguageOf(path: string, text = ''): string | undefined {
  return otherLanguageByExtension.get(extensionOf(path, text));
}

const CONFIG_FILE =
  /(?:^|\/)(?:\.env(?:\.(?:local|dev|development|prod|production|staging|test|testing|example|sample|dist|docker)){0,2}|\.npmrc|\.pypirc|id_(?:rsa|dsa|ecdsa|ed25519))$|\.(?:env|properties|ya?ml|ini|cfg|conf|toml|pem|key)$/i;
/** Most JSON and XML is data, so these count only where the name or the folder says otherwise. */
const NAMED_AS_CONFIG =
  /(?:^|\/)(?:(?:conf|configs?|settings|secrets?)\/[^/]*|[^/]*(?:config|cfg|settings|secret|credential|account|context|persistence|firebase|env)[^/]*|web|server|auth|keys?)\.(?:json|xml)$/i;
const NOT_CONFIG =
  /lock\.\w+$|[jt]sconfig[^/]*$|(?:^|\/)(?:locales?|i18n|l10n|lang|translations?)\/|(?:^|\/)messages[^/]*$/i;

export function isConfigFile(path: string): boolean {
  return (CONFIG_FILE.test(path) || NAMED_AS_CONFIG.test(path)) && !NOT_CONFIG.test(path);
}

/** JSON that may describe an API. YAML is read as configuration in any case. */
export function mayDescribeApi(path: string): boolean {
  return /(?:^|\/)(?:[^/]*(?:openapi|swagger)[^/]*(?:\/[^/]*)?|(?:[^/]*[._-])?(?:api|oas|spec)(?:[._-][^/]*)?)\.json$/i.test(
    path,
  );
}

const DEPENDENCY_FOLDERS = new Set([
  'node_modules',
  'bower_components',
  'jspm_packages',
  'site-packages',
  '.yarn',
  '.pnpm-store',
  '.tox',
]);
const BUILD_FOLDERS = new Set(['.next', '.nuxt', '.output', '.svelte-kit', '.angular', '.turbo', '.gradle']);

export interface FolderContext {
  name: string;
  parentName: string;
  siblings: ReadonlySet<string>;
  children: ReadonlySet<string>;
  /** A manifest says that a package is installed here. */
  isPackage?: boolean;
  isVirtualEnv?: boolean;
}

/** Its name alone says so, whatever files are put in or beside it. */
export const isSkippedByName = (name: string): boolean => DEPENDENCY_FOLDERS.has(name) || BUILD_FOLDERS.has(name);

/** `vendor`, `build` and the like are also ordinary words, so they need a package manager's files nearby. */
export function folderKind({
  name,
  parentName,
  siblings,
  children,
  isPackage,
  isVirtualEnv,
}: FolderContext): 'dependency' | 'generated' | null {
  const beside = (...names: string[]): boolean => names.some((one) => siblings.has(one));
  if (isPackage || DEPENDENCY_FOLDERS.has(name) || isVirtualEnv) return 'dependency';
  if (name === 'vendor') {
    const managed = beside('composer.json', 'Gemfile') || children.has('modules.txt') || children.has('autoload.php');
    return managed || beside('go.mod') || /^(assets|js|public|static)$/.test(parentName) ? 'dependency' : null;
  }
  const built =
    BUILD_FOLDERS.has(name) ||
    (name === 'target' && beside('pom.xml', 'Cargo.toml')) ||
    (name === 'build' && beside('build.gradle', 'build.gradle.kts')) ||
    (name === 'dist' && beside('package.json') && beside('src'));
  return built ? 'generated' : null;
}

const HEAD_LENGTH = 8000;
const LONG_LINE = 500;
export const LIBRARY_LENGTH = 20_000;
/** Of webpack, esbuild and Browserify. */
const BUNDLER_PRELUDE =
  /^\/\*{6}\/.*webpackBootstrap|^var __commonJS = |\bvar \w=new Error\("Cannot find module '"\+\w\+"'"\)/m;
const SERVED = /(?:^|\/)(?:static|public|webapp|assets)\//;
const SERVED_LIBRARY =
  /(?:^|\/)(?:static|public|webapp)(?:-[\w-]+)?\/(?:[\w-]+\/){0,2}(?:libs?|vendor|third[-_]?party)\//;

/** A stray control character in a string does not make a file binary. */
export function looksBinary(text: string): boolean {
  const head = text.slice(0, HEAD_LENGTH);
  const controls = head.match(/[^\P{Cc}\s]/gu)?.length ?? 0;
  return controls >= 3 && controls > head.length / 20;
}

/** Only JavaScript is shipped in these forms. Generated source in other languages carries real routes and queries. */
export const mayBeBundle = (path: string): boolean => /\.[cm]?js$/i.test(path);

export function bundleKind(path: string, text: string): 'minified' | 'generated' | 'dependency' | null {
  if (!mayBeBundle(path)) return null;
  if (/[.-]min\.\w+$/i.test(path) || looksMinified(text)) return 'minified';
  const lastLine = text.slice(text.lastIndexOf('\n', text.trimEnd().length - 1) + 1);
  const head = text.slice(0, HEAD_LENGTH);
  if (lastLine.startsWith('//# sourceMappingURL=') || BUNDLER_PRELUDE.test(head)) {
    return 'generated';
  }
  const banner = /^\s*\/\*[\s\S]{0,2000}?\*\//.exec(head)?.[0] ?? '';
  const isRelease = /\/\*!|@license/.test(banner) && /\b(?:v|[Vv]ersion:? | )\d+\.\d+\.\d+/.test(banner);
  const isWhole = /\bdefine\.amd\b/.test(head) || text.length > 10 * LIBRARY_LENGTH;
  const isPackaged = SERVED.test(path) && isWhole && /\b(?:copyright|licen[cs]e)/i.test(head);
  return (isRelease || isPackaged || SERVED_LIBRARY.test(path)) && text.length > LIBRARY_LENGTH ? 'dependency' : null;
}

/** Mostly long lines of dense code. One long string or table in an ordinary file is not that. */
function looksMinified(text: string): boolean {
  const long = text
    .split('\n')
    .filter((line) => line.length > LONG_LINE)
    .join('');
  if (long.length <= text.length / 2) return false;
  const sample = long.slice(0, 100_000);
  const count = (pattern: RegExp): number => sample.match(pattern)?.length ?? 0;
  return (
    count(/\b(?:function|return|var|let|const)\b|=>/g) > sample.length / 400 && count(/[,;=] /g) < count(/[,;=]/g) / 4
  );
}
