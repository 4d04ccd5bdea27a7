// A web framework that a manifest asks for, though no route was found in that language's code.
import { posix } from 'node:path';
import { parse } from 'jsonc-parser';
import { Unreadable } from '../report/part.ts';
import type { ScanResult } from '../report/result.ts';
import { isExamplePath, isTestPath } from '../resolve/test-paths.ts';
import type { RepoFiles } from './repo-files.ts';

interface Ecosystem {
  language: string;
  manifest: RegExp;
  /** The part of a manifest that says what the running program needs. */
  needs: (text: string) => string;
  framework: RegExp;
}

const keysOf =
  (table: string) =>
  (text: string): string => {
    try {
      return Object.keys(parse(text)?.[table] ?? {}).join('\n');
    } catch {
      // The parser recovers from bad syntax, but not from nesting deeper than the stack.
      return '';
    }
  };

const ECOSYSTEMS: Ecosystem[] = [
  {
    language: 'javascript',
    manifest: /^package\.json$/,
    needs: keysOf('dependencies'),
    framework:
      /^(express|fastify|koa|hono|elysia|restify|sails|egg|@hapi\/hapi|@nestjs\/core|@adonisjs\/core|@feathersjs\/feathers|@loopback\/core)$/m,
  },
  {
    language: 'python',
    manifest: /^(requirements\.txt|pyproject\.toml|setup\.py|Pipfile)$/,
    needs: (text) => text,
    framework:
      /(?<=^\s{0,12}["']?|[[,] ?["'])(django|flask|fastapi|starlette|tornado|cherrypy|pyramid|bottle|falcon|sanic|quart|litestar|web\.py)(?![\w.-])/im,
  },
  {
    language: 'go',
    manifest: /^go\.mod$/,
    needs: (text) =>
      text
        .split('\n')
        .filter((line) => !line.includes('// indirect'))
        .join('\n'),
    framework:
      /gin-gonic\/gin|labstack\/echo|gofiber\/fiber|go-chi\/chi|gorilla\/mux|beego\/beego|macaron\.v1|kataras\/iris|revel\/revel|gobuffalo\/buffalo|cloudwego\/hertz|zeromicro\/go-zero|emicklei\/go-restful|gogf\/gf|flamego\/flamego/,
  },
  {
    language: 'java',
    manifest: /^(pom\.xml|build\.gradle(\.kts)?)$/,
    needs: (text) => text,
    framework:
      /spring-boot-starter-web|spring-webmvc|spring-webflux|jersey-server|quarkus-rest|micronaut-http-server|dropwizard-core|struts2-core|vertx-web|wicket-core|jfinal|solon-web|servlet-api/,
  },
  {
    language: 'php',
    manifest: /^composer\.json$/,
    needs: keysOf('require'),
    framework:
      /^(laravel\/(lumen-)?framework|symfony\/framework-bundle|slim\/slim|cakephp\/cakephp|yiisoft\/yii2|codeigniter4?\/framework|laminas\/laminas-mvc|topthink\/framework|nette\/application)$/m,
  },
];

/** The check of dependencies names a manifest that cannot be read. */
function textOf(repo: RepoFiles, path: string): string {
  try {
    return repo.read(path) ?? '';
  } catch (error) {
    if (error instanceof Unreadable) return '';
    throw error;
  }
}

export function silentFrameworks(paths: string[], repo: RepoFiles, { files, routes }: ScanResult): string[] {
  const languages = new Map(
    files.filter(({ status }) => status !== 'skipped').map((file) => [file.path, file.language]),
  );
  const [present, served] = [
    new Set(languages.values()),
    new Set(routes.map(({ handler }) => languages.get(handler.path))),
  ];
  return ECOSYSTEMS.filter(({ language }) => present.has(language) && !served.has(language)).flatMap(
    ({ manifest, needs, framework }) => {
      for (const path of paths.filter((one) => manifest.test(posix.basename(one)))) {
        const name = !isTestPath(path) && !isExamplePath(path) && framework.exec(needs(textOf(repo, path)))?.[0];
        if (name)
          return `${path} asks for the web framework ${name}, but no route was found, so flaws behind its routes may be missed.`;
      }
      return [];
    },
  );
}
