// Writes a template as a function of its data. The code is straight: a loop binds its variable to any element, and both
// sides of a condition run, so no template needs more than one pass.
import type { At, Builder } from '../../ir/builder.ts';
import type { Span } from '../../ir/file.ts';
import { HtmlContext, type Output } from '../../ir/html-context.ts';
import type { Value } from '../../ir/instructions.ts';
import { limits } from '../../ir/limits.ts';
import { RUNTIME, TEMPLATE_DATA, TEMPLATE_ENTRY } from '../../ir/templates.ts';

export interface Term {
  value: Value;
  /** The part of it that is marked as safe, and so printed as it is. */
  raw?: Value | undefined;
}

export interface Arguments {
  positional: Term[];
  named: Map<string, Term>;
}

export class Writer {
  readonly html = new HtmlContext();
  readonly b: Builder;
  /** The tag that is being read. */
  at: At;
  data: Term = { value: 0 };
  private readonly place: (span: Span) => At;
  private blocks: { name: string; variables: Map<string, Term> }[] = [];

  constructor(b: Builder, place: (span: Span) => At) {
    this.b = b;
    this.place = place;
    this.at = place({ start: 0, end: 0 });
  }

  moveTo(span: Span): void {
    this.at = this.place(span);
  }

  /** A template, or a part of one that has a name of its own. */
  entry(body: () => void, name = TEMPLATE_ENTRY): void {
    const { b, at, data, blocks } = this;
    b.descend(at, () => {
      const index = b.function({ name, parameters: [{ name: TEMPLATE_DATA, at }] }, at, ([given = 0]) => {
        this.data = { value: given };
        this.blocks = [{ name: '', variables: new Map() }];
        body();
      });
      return b.closure(index, at);
    });
    [this.data, this.blocks] = [data, blocks];
  }

  open(name: string): void {
    if (this.blocks.length < limits.nestingDepth) this.blocks.push({ name, variables: new Map() });
    else this.b.noteTooDeep(this.at);
  }

  /** Wrap each recursive step in this. */
  nested(read: () => Term): Term {
    let term: Term | undefined;
    this.b.descend(this.at, () => {
      term = read();
      return term.value;
    });
    return term ?? this.text();
  }

  /** Ends the innermost block of this name, and any left open inside it. */
  close(name: string): void {
    const index = this.blocks.findLastIndex((block) => block.name === name);
    if (index > 0) this.blocks.length = index;
  }

  bind(name: string, term: Term): void {
    this.blocks.at(-1)?.variables.set(name, term);
  }

  /** Inside a block the assignment may not run, so the earlier value stays possible after it. */
  assign(name: string, term: Term): void {
    for (const { variables } of this.blocks.slice(0, -1)) {
      const earlier = variables.get(name) ?? (variables === this.blocks[0]?.variables && this.field(this.data, name));
      if (earlier) variables.set(name, this.either([earlier, term]));
    }
    this.bind(name, term);
  }

  /** `outward` passes over that many bindings, from the innermost. */
  bound(name: string, outward = 0): Term | undefined {
    let left = outward;
    return this.blocks.findLast(({ variables }) => variables.has(name) && left-- === 0)?.variables.get(name);
  }

  variable(name: string): Term {
    return this.bound(name) ?? this.field(this.data, name);
  }

  /** One of the objects that an engine gives to every template, such as the request. */
  global(name: string): Term {
    return this.field({ value: this.b.name(`${RUNTIME}.globals`, this.at) }, name);
  }

  text(text = ''): Term {
    return { value: this.b.constant(text, this.at) };
  }

  field({ value }: Term, name: string): Term {
    return { value: this.b.load(value, name, this.at) };
  }

  element({ value, raw }: Term): Term {
    return { value: this.b.element(value, this.at), raw: raw === undefined ? raw : this.b.element(raw, this.at) };
  }

  either(terms: Term[]): Term {
    return this.combine(terms, (values) => this.b.either(values, this.at));
  }

  concat(terms: Term[]): Term {
    return this.combine(terms, (values) => this.b.concat(values, this.at));
  }

  private combine(terms: Term[], join: (values: Value[]) => Value): Term {
    if (terms.length < 2) return terms[0] ?? this.text();
    const raws = terms.flatMap(({ raw }) => raw ?? []);
    return { value: join(terms.map(({ value }) => value)), raw: raws.length > 0 ? join(raws) : undefined };
  }

  object({ positional, named }: Arguments): Term {
    const value = this.b.object(this.at);
    for (const [index, term] of positional.entries()) this.b.store(value, String(index), term.value, this.at);
    for (const [key, term] of named) this.b.store(value, key, term.value, this.at);
    return { value };
  }

  runtime(member: string, terms: Term[]): Term {
    const values = terms.map(({ value }) => value);
    return { value: this.b.call(this.b.name(`${RUNTIME}.${member}`, this.at), values, this.at) };
  }

  /** A filter, helper or method. What was marked as safe stays so. */
  filter(name: string, terms: Term[]): Term {
    const [first, ...rest] = terms;
    const apply = (given: Term[]): Value => this.runtime(`filters.${name.replaceAll('.', '_')}`, given).value;
    return { value: apply(terms), raw: first?.raw === undefined ? undefined : apply([{ value: first.raw }, ...rest]) };
  }

  print(term: Term, output: Output): void {
    if (term.raw === undefined || output === 'raw_output' || output === 'default_output') this.runtime(output, [term]);
    else this.runtime('raw_output', [{ value: term.raw }]);
  }

  /** The data with the variables in sight, as an included template gets them. */
  visible(): Term[] {
    const named = new Map(this.blocks.flatMap(({ variables }) => [...variables]));
    return [this.data, this.object({ positional: [], named })];
  }

  /** Later data hides earlier data. */
  render(name: Term, data: Term[]): Term {
    this.runtime('render', [name, ...data]);
    return this.text();
  }
}
