// Where a check's finding stands can make it less likely to matter. These lower its confidence, and say why.
import type { CheckKind } from '../models/check-kinds.ts';
import { reaching } from '../resolve/call-graph.ts';
import type { Fn } from '../resolve/entities.ts';
import { affords, type Context, type Hit } from './context.ts';
import { low, type Rating } from './verdict.ts';

/** Those that say nothing of a route. */
const DEPENDS_ON_PLACE: CheckKind[] = [
  'hardcoded_secret',
  'weak_hash',
  'weak_password_hash',
  'weak_cipher',
  'short_key',
  'fixed_iv',
  'weak_random',
  'tls_verification_off',
  'secret_in_log',
  'debug_mode',
];

const COPIED = /(?:^|\/)(?:third[-_]?party|3rd[-_]?party|vendor(?:s|ed)?|_vendor|extlibs?)\//i;
const LIBRARIES = /(?:^|\/)(?:libs?|library|libraries|externals?|ext|contrib|includes?)\//i;
const HOLDER = /\bcopyright\b(?:[\W\d]|\bc\b){0,40}(?:the )?([a-z][\w.]+)/i;
const BANNER_LENGTH = 2000;
const SCRIPTS = /(?:^|\/)(?:scripts?|tools?|tooling|hack|dev|devtools|bench(?:marks?)?|perf)\//i;

export class Surroundings {
  private readonly context: Context;
  private ownHolders: Set<string | undefined> | undefined;

  constructor(context: Context) {
    this.context = context;
  }

  private holderOf(path: string): string | undefined {
    return HOLDER.exec(this.context.textOf(path).slice(0, BANNER_LENGTH))?.[1]?.toLowerCase();
  }

  /** Among the repo's libraries, and under a copyright that its other files are not. */
  private isCopied(path: string): boolean {
    if (COPIED.test(path)) return true;
    const holder = LIBRARIES.test(path) && this.holderOf(path);
    if (!holder) return false;
    this.ownHolders ??= new Set(
      this.context.functions.flatMap(({ parent, file }) =>
        parent || LIBRARIES.test(file.path) ? [] : [this.holderOf(file.path)],
      ),
    );
    return this.ownHolders.size > 0 && !this.ownHolders.has(holder);
  }

  /** In a folder of scripts, where no route and no code from outside such a folder leads. */
  private isScript(fn: Fn): boolean {
    const { resolution, routes } = this.context;
    if (!SCRIPTS.test(fn.file.path)) return false;
    const users = reaching(resolution, [fn]);
    if (!affords(this.context, fn, users.size + routes.length)) return false;
    return [...users].every(({ file }) => SCRIPTS.test(file.path)) && !routes.some(({ handler }) => users.has(handler));
  }

  doubtOf({ kind, path, fn, confidence, severity }: Hit): Rating | undefined {
    if (!fn || confidence === 'Low' || !DEPENDS_ON_PLACE.includes(kind)) return undefined;
    // A real key opens as much from a script as from anywhere.
    if (kind === 'hardcoded_secret' && severity !== 'Medium') return undefined;
    if (this.isCopied(path)) return low('copied_code', "It stands in a copy of someone else's library.");
    return this.isScript(fn) ? low('development', 'It stands in a script that the app does not call.') : undefined;
  }
}
