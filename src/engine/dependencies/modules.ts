// The names under which code imports a package. Only npm, Go and Composer state them; the rest follow custom.
import { canonicalName, type Ecosystem } from '../../advisories/ecosystems.ts';
import type { ScanPackage } from '../report/result.ts';

export const LANGUAGES: Record<Ecosystem, string> = {
  npm: 'javascript',
  PyPI: 'python',
  Go: 'go',
  Packagist: 'php',
  Maven: 'java',
};

/** Much-used packages that do not follow it. */
const UNUSUAL = new Map(
  Object.entries({
    attrs: 'attr',
    beautifulsoup4: 'bs4',
    'django-cors-headers': 'corsheaders',
    'django-filter': 'django_filters',
    'django-oauth-toolkit': 'oauth2_provider',
    djangorestframework: 'rest_framework',
    'djangorestframework-simplejwt': 'rest_framework_simplejwt',
    grpcio: 'grpc',
    mysqlclient: 'mysqldb',
    'opencv-python': 'cv2',
    'opencv-python-headless': 'cv2',
    pillow: 'pil',
    protobuf: 'google.protobuf',
    pycryptodome: 'crypto',
    pycryptodomex: 'cryptodome',
    pymupdf: 'fitz',
    'scikit-image': 'skimage',
    'scikit-learn': 'sklearn',
    'social-auth-app-django': 'social_django',
    'social-auth-core': 'social_core',
    'com.google.code.gson:gson': 'com.google.gson',
    'com.google.guava:guava': 'com.google.common',
    'com.h2database:h2': 'org.h2',
    'mysql:mysql-connector-java': 'com.mysql',
    'org.apache.httpcomponents:httpclient': 'org.apache.http',
    'org.springframework:spring-webflux': 'org.springframework.web.reactive',
    'org.springframework:spring-webmvc': 'org.springframework.web',
  }),
);

function pythonModules(name: string): string[] {
  const bare = name.replace(/^(?:python3?-|py-?|django-)|-?(?:python|binary)$|-py$/g, '');
  return [name, bare].flatMap((one) => ['_', '.', ''].map((joint) => one.replaceAll('-', joint)));
}

/** `org.acme:acme-json` is `org.acme.json`, and `org.acme:acme-core` all of `org.acme`. */
function javaModules(name: string): string[] {
  const [written = '', artifact = ''] = name.toLowerCase().split(':');
  const group = written.replace(/^commons-/, 'org.apache.commons.').replaceAll('-', '.');
  const own = artifact
    .split('-')
    .filter((word) => !group.includes(word) && !/^(?:core|api|all|java|jdk\w*)$/.test(word));
  if (own.length === 0) return [group];
  const bases = [group, group.replace(/\.core$/, '')];
  const tails = [own.join('.'), own.join(''), own.join('.').replace(/^\d+$/, '')];
  return bases.flatMap((base) => tails.map((tail) => (/^\d+$/.test(tail) ? base + tail : `${base}.${tail}`)));
}

const guesses: Record<Ecosystem, (name: string) => string[]> = {
  npm: (name) => [name],
  Go: (name) => [name],
  PyPI: pythonModules,
  Packagist: (name) => [name.replace('/', '.').replaceAll('-', '')],
  Maven: javaModules,
};

/** In lower case. */
export function modulesOf({ ecosystem, name, modules }: ScanPackage): string[] {
  const canonical = canonicalName(ecosystem, name);
  const unusual = ecosystem === 'PyPI' || ecosystem === 'Maven' ? UNUSUAL.get(canonical) : undefined;
  const all = modules ?? (unusual ? [unusual] : guesses[ecosystem](canonical));
  return [...new Set(all.map((module) => module.toLowerCase()))].filter(Boolean);
}
