// MyBatis mappers. Each statement is a function of its parameters: `#{ }` binds a value, `${ }` pastes it into the SQL.
import { type Dialect, readExpression } from './expression.ts';
import { attributeOf, type Element, elementsOf, tagsOf, without } from './markup.ts';
import type { Writer } from './writer.ts';

const OGNL: Dialect = { globals: new Set() };
const STATEMENTS = /^(select|insert|update|delete|sql)$/;

class MapperReader {
  private readonly w: Writer;
  private readonly text: string;
  private readonly elements: Generator<Element>;
  private namespace = '';

  constructor(w: Writer, text: string) {
    this.w = w;
    const hidden = [...tagsOf(text, /<!--|<!\[CDATA\[/g, (opener) => (opener === '<!--' ? '-->' : ']]>'))];
    this.text = without(
      text,
      hidden.filter(({ opener }) => opener === '<!--'),
    );
    this.elements = elementsOf(without(text, hidden));
  }

  read(): void {
    for (let element = this.elements.next().value; element; element = this.elements.next().value) {
      this.namespace = attributeOf(element, 'namespace') ?? this.namespace;
      if (element.isEnd || element.isEmpty || !STATEMENTS.test(element.name)) continue;
      const start: Element = element;
      this.w.moveTo(start);
      this.w.entry(() => this.statement(start), `${this.namespace}.${attributeOf(start, 'id')}`);
    }
  }

  private statement(start: Element): void {
    const { w } = this;
    let position = start.end;
    if (start.name !== 'select' && start.name !== 'sql') w.runtime('change', []);
    let included: string | undefined;
    for (let element = this.elements.next().value; element; element = this.elements.next().value) {
      for (const tag of tagsOf(this.text.slice(position, element.start), /\$\{/g, () => '}')) {
        w.moveTo({ start: position + tag.start, end: position + tag.end });
        w.runtime('substitution', [readExpression(w, OGNL, tag.inner)]);
      }
      position = element.end;
      if (element.isEnd && element.name === start.name) return;
      w.moveTo(element);
      if (!element.isEnd) this.open(element);
      included = attributeOf(element, 'refid') ?? included;
      if (element.name === 'include' && included && (element.isEnd || element.isEmpty)) {
        w.render(w.text(included.includes('.') ? included : `${this.namespace}.${included}`), w.visible());
      }
      if (element.isEnd || element.isEmpty) w.close(element.name);
    }
  }

  private open(element: Element): void {
    const { w } = this;
    const given = (name: string): string => attributeOf(element, name) ?? '';
    if (element.name === 'bind') w.assign(given('name'), readExpression(w, OGNL, given('value')));
    else if (element.name === 'property') w.bind(given('name'), w.text());
    else if (element.name === 'include') w.open(element.name);
    else if (element.name === 'foreach') {
      const item = w.element(readExpression(w, OGNL, given('collection')));
      w.open(element.name);
      w.bind(given('item'), item);
    }
  }
}

export function writeMapper(w: Writer, text: string): void {
  new MapperReader(w, text).read();
}
