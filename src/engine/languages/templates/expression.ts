// The infix expressions of Jinja, Django, Twig, Pug, JSP and Thymeleaf. They differ in much, but agree on what decides
// a flow: names, fields, filters, calls and choices. Reading is lenient, and stops at what it does not know.
import type { Arguments, Term, Writer } from './writer.ts';

export interface Dialect {
  /** Names that the engine supplies, by the member of the model `__template.globals` that describes each. */
  globals: ReadonlySet<string>;
  /** Gives the result if the name is a macro or another function of the engine's own. */
  call?(name: string, args: Arguments): Term | undefined;
}

interface Token {
  text: string;
  isAfterSpace: boolean;
}

const TOKEN =
  /"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?|`[^`]*`?|[$*@]\{|[\p{L}\d_$#]+|[=!]==?|[<>]=|\?[?:.]|&&|\|\||\/\*|\S/gsu;
const WORD = /^[\p{L}\d_$#]/u;
const JOINS = /^[+~]$/;
const CHOICES = /^(or|\|\||\?\?|\?:|else)$/;
const CONDITIONS = /^(and|&&|\?)$/;
/** Their result is a number or a truth value. */
const TESTS = /^([=!]==?|[<>]=?|[-*/%]|in|is|not|eq|ne|lt|gt|le|ge)$/;
const MARKS_SAFE = /^(safe|raw|safeseq)$/;

export class ExpressionReader {
  private readonly w: Writer;
  private readonly dialect: Dialect;
  private readonly tokens: Token[];
  private position = 0;

  constructor(w: Writer, dialect: Dialect, source: string) {
    this.w = w;
    this.dialect = dialect;
    this.tokens = [...source.matchAll(TOKEN)].map(({ 0: text, index }) => ({
      text,
      isAfterSpace: source.charAt(index - 1) <= ' ',
    }));
  }

  private peek(ahead = 0): string {
    return this.tokens[this.position + ahead]?.text ?? '';
  }

  private next(): string {
    return this.tokens[this.position++]?.text ?? '';
  }

  private take(text: string): boolean {
    if (this.peek() === text) this.position++;
    else return false;
    return true;
  }

  private takeAdjoining(text: string): boolean {
    return !this.tokens[this.position]?.isAfterSpace && this.take(text);
  }

  /** Needs no precedence: it keeps the operands that may be the result, and drops those that only decide it. */
  expression(): Term {
    const results: Term[] = [];
    let [joined, isTest, isCondition, questions] = [[this.operand()], false, false, 0];
    const keep = (): void => {
      if (!isTest && !isCondition) results.push(this.w.concat(joined));
    };
    let choicesSince = 0;
    for (let operator = this.peek(); ; operator = this.peek()) {
      const ends = CHOICES.test(operator) || operator === 'if' || (operator === ':' && questions-- > 0);
      if (!ends && !CONDITIONS.test(operator) && !JOINS.test(operator) && !TESTS.test(operator)) break;
      this.position++;
      if (ends) keep();
      if (operator === '?') [results.length, questions] = [choicesSince, questions + 1];
      if (operator === ':') choicesSince = results.length;
      if (operator === 'if' || operator === 'else') isCondition = operator === 'if';
      if (ends || CONDITIONS.test(operator)) [joined, isTest] = [[], false];
      isTest ||= TESTS.test(operator);
      joined.push(this.operand());
    }
    keep();
    return this.w.either(results);
  }

  /** Values and `name=value` or `name: value` pairs, with or without commas, up to the closer. */
  arguments(closer = ''): Arguments {
    const found: Arguments = { positional: [], named: new Map() };
    while (this.peek() !== '' && !this.take(closer)) {
      const start = this.position;
      if (this.peek(1) === '=' || this.peek(1) === ':') {
        const name = unquoted(this.next());
        this.position++;
        found.named.set(name, this.expression());
      } else if (!this.take(',')) found.positional.push(this.expression());
      if (this.position === start) this.position++;
    }
    return found;
  }

  private operand(): Term {
    return this.w.nested(() => this.postfix(this.primary()));
  }

  private primary(): Term {
    const { w } = this;
    const token = this.peek();
    if (!WORD.test(token) && !/^([-!'"`([{]|[$*@]\{$)/.test(token)) return w.text();
    this.position++;
    if (/^(not|empty|!|-)$/.test(token)) {
      this.operand();
      return w.text();
    }
    if (token.startsWith('`')) return interpolated(w, this.dialect, token);
    if (/^['"]/.test(token)) return w.text(unquoted(token));
    if (/^\d/.test(token)) return w.text(token);
    if (token === '(' || token === '${' || token === '*{')
      return w.either(this.arguments(token === '(' ? ')' : '}').positional);
    if (token === '@{') {
      this.arguments('}');
      return w.text();
    }
    if (token === '[' || token === '{') return w.object(this.arguments(token === '[' ? ']' : '}'));
    // A JSP function, such as `fn:escapeXml(…)`.
    if (this.peek(2) === '(' && this.takeAdjoining(':')) return this.primary();
    const member = this.peek() === '.' && this.peek(2) === '(' ? `${token}.${this.peek(1)}` : undefined;
    if (member) {
      this.position += 3;
      const args = this.arguments(')');
      return this.dialect.call?.(member, args) ?? this.method(this.name(token), member.slice(token.length + 1), args);
    }
    if (!this.take('(')) return this.name(token);
    const args = this.arguments(')');
    return this.dialect.call?.(token, args) ?? w.filter(token, valuesOf(args));
  }

  private name(name: string): Term {
    const { w } = this;
    const isGlobal = this.dialect.globals.has(name) && !w.bound(name);
    return isGlobal ? w.either([w.variable(name), w.global(name)]) : w.variable(name);
  }

  private method(receiver: Term, name: string, args: Arguments): Term {
    const { w } = this;
    const property = /^get([A-Z])(\w*)$/.exec(name);
    const [key] = args.positional;
    if (property && !key) return w.field(receiver, `${property[1]?.toLowerCase()}${property[2]}`);
    if (name === 'get' && key) return { value: w.b.loadIndex(receiver.value, key.value, w.at) };
    return /^(items|values|all)$/.test(name) ? receiver : w.filter(name, [receiver, ...valuesOf(args)]);
  }

  private postfix(start: Term): Term {
    const { w } = this;
    let term = start;
    for (;;) {
      if (this.take('.') || this.take('?.')) {
        const name = this.next();
        if (this.takeAdjoining('(')) term = this.method(term, name, this.arguments(')'));
        else term = /^(length|size|count)$/.test(name) ? w.text() : w.field(term, name);
      } else if (this.takeAdjoining('[')) {
        const [key] = this.arguments(']').positional;
        if (key) term = { value: w.b.loadIndex(term.value, key.value, w.at) };
      } else if (this.peek() === '|' && WORD.test(this.peek(1))) {
        this.position++;
        term = this.filtered(term, this.next());
      } else return term;
    }
  }

  private filtered(term: Term, name: string): Term {
    const given = this.takeAdjoining('(') ? valuesOf(this.arguments(')')) : [];
    if (this.takeAdjoining(':')) {
      let argument = this.primary();
      while (this.take('.')) argument = this.w.field(argument, this.next());
      given.push(argument);
    }
    return MARKS_SAFE.test(name) ? { value: term.value, raw: term.value } : this.w.filter(name, [term, ...given]);
  }
}

const unquoted = (token: string): string => token.replace(/^['"]|['"]$/g, '');

const valuesOf = ({ positional, named }: Arguments): Term[] => [...positional, ...named.values()];

export function readExpression(w: Writer, dialect: Dialect, source: string): Term {
  return new ExpressionReader(w, dialect, source).expression();
}

export function readArguments(w: Writer, dialect: Dialect, source: string): Arguments {
  return new ExpressionReader(w, dialect, source).arguments();
}

/** What the `${…}` parts of a text give. */
export function interpolated(w: Writer, dialect: Dialect, text: string): Term {
  const parts = [...text.matchAll(/\$\{([^{}]*)\}/g)];
  return w.concat(parts.map(([, source = '']) => readExpression(w, dialect, source)));
}
