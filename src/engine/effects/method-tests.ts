// The parts of a function that no GET runs, as in `if request.method == "POST":`.
import { Exit, NONE, Op, type Value } from '../ir/instructions.ts';
import { textOf } from '../resolve/constants.ts';
import type { Fn } from '../resolve/entities.ts';
import { literalKey } from '../resolve/operands.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { calledName, receiverNames } from './library-calls.ts';

const METHOD = /^(method|getMethod|REQUEST_METHOD)$/i;
const VERB = /^(?:Method|METHOD_)?(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)$/i;
const NEEDS_POST = /^(validate_on_submit|is_?submitted|is_?post)$/i;
const POSTED = /^(\$?_POST|\$?_FILES|POST|FILES)$/;

class MethodTests {
  private readonly resolution: Resolution;
  private readonly fn: Fn;

  constructor(resolution: Resolution, fn: Fn) {
    this.resolution = resolution;
    this.fn = fn;
  }

  private nameOf(value: Value): string {
    const { body, sites } = this.fn;
    const site = sites.get(value);
    if (site?.kind === 'call') return calledName(site);
    return body.op(value) === Op.Load ? (literalKey(body, value) ?? '') : '';
  }

  private verbsOf(value: Value): string[] {
    const { places, constants } = this.resolution;
    const node = this.fn.base + value;
    const items = this.fn.body.op(value) === Op.Allocate ? places.elements(node) : [node];
    const texts = [this.nameOf(value), ...items.flatMap((each) => constants.of(each).map(textOf))];
    return texts.flatMap((text) => VERB.exec(text)?.[1]?.toUpperCase() ?? []);
  }

  private isPosted(value: Value): boolean {
    const names = receiverNames({ fn: this.fn, receiver: this.fn.base + value });
    return names.some((name, index) => POSTED.test(name) || (name === 'form' && names[index + 1] === 'request'));
  }

  private compared(left: Value, right: Value): boolean | undefined {
    const [method, other] = METHOD.test(this.nameOf(left)) ? [left, right] : [right, left];
    const verbs = METHOD.test(this.nameOf(method)) ? this.verbsOf(other) : [];
    return verbs.length > 0 ? verbs.includes('GET') : undefined;
  }

  /** What a condition gives for a GET; undefined when the method does not settle it. */
  forGet(value: Value): boolean | undefined {
    const { body, sites, base } = this.fn;
    const negated = (result: boolean | undefined): boolean | undefined => (result === undefined ? result : !result);
    if (body.op(value) === Op.Operator) {
      const operator = body.text(value);
      if (operator === 'not') return negated(this.forGet(body.a(value)));
      if (!/^([!=]=|in)$/.test(operator)) return undefined;
      if (operator === 'in' && this.isPosted(body.b(value))) return false;
      const isNull = body.op(body.b(value)) === Op.Constant && body.constant(body.b(value)) === null;
      const equal = isNull && this.isPosted(body.a(value)) ? true : this.compared(body.a(value), body.b(value));
      return operator === '!=' ? negated(equal) : equal;
    }
    const name = this.nameOf(value);
    const site = sites.get(value);
    const first = site?.args[0] ? site.args[0].node - base : NONE;
    if (NEEDS_POST.test(name)) return false;
    if (site && first !== NONE) {
      if (/^equals(IgnoreCase)?$/.test(name) && site.receiver !== NONE)
        return this.compared(site.receiver - base, first);
      if (name === 'isMethod' && this.verbsOf(first).length > 0) return this.verbsOf(first).includes('GET');
      if (/^(isset|empty)$/.test(name) && this.isPosted(first)) return name === 'empty';
    }
    return this.isPosted(value) && (site?.args.length ?? 0) < 2 ? false : undefined;
  }
}

/** Whether a GET may run an instruction of the function. */
export function runByGet(resolution: Resolution, fn: Fn): (value: Value) => boolean {
  const { body } = fn;
  const tests = new MethodTests(resolution, fn);
  const live = new Set([0]);
  for (const block of live) {
    const exit = body.exit(block);
    const result = exit === Exit.Branch ? tests.forGet(body.exitValue(block)) : undefined;
    if (exit === Exit.Return || exit === Exit.Throw) continue;
    if (result !== false && body.next(block) !== NONE) live.add(body.next(block));
    if (result !== true && exit !== Exit.Jump && body.other(block) !== NONE) live.add(body.other(block));
  }
  if (live.size === body.info.blockCount) return () => true;
  const runs = new Uint8Array(body.size);
  for (const block of live) runs.fill(1, body.blockStart(block), body.blockStart(block + 1));
  return (value) => runs[value] === 1;
}
