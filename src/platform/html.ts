import { type DefaultTreeAdapterTypes, parse } from 'parse5';

export type HtmlElement = DefaultTreeAdapterTypes.Element;

/** The elements below a node, in document order. Iterative, as a page may nest without bound. */
export function descendantsOf(root: DefaultTreeAdapterTypes.ParentNode): HtmlElement[] {
  const elements: HtmlElement[] = [];
  const waiting = root.childNodes.toReversed();
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if (!('tagName' in node)) continue;
    elements.push(node);
    for (const child of node.childNodes.toReversed()) waiting.push(child);
  }
  return elements;
}

export function elementsOf(html: string): HtmlElement[] {
  return descendantsOf(parse(html));
}

export function attributeOf(element: HtmlElement, name: string): string | undefined {
  return element.attrs.find((attribute) => attribute.name === name)?.value;
}

/** The element's own text, without that of its children. */
export function textOf(element: HtmlElement): string {
  return element.childNodes.map((node) => ('value' in node ? node.value : '')).join('');
}

export function isCsrfName(name: string): boolean {
  return /csrf|xsrf|authenticity|verification_?token|^_token$|nonce/i.test(name);
}

/** The names and values of the hidden inputs among some elements. */
export function hiddenFieldsOf(elements: HtmlElement[]): Record<string, string> {
  return Object.fromEntries(
    elements.flatMap((element) => {
      const name = attributeOf(element, 'name');
      const hidden = element.tagName === 'input' && attributeOf(element, 'type')?.toLowerCase() === 'hidden';
      return hidden && name ? [[name, attributeOf(element, 'value') ?? '']] : [];
    }),
  );
}

function isPasswordBox(element: HtmlElement): boolean {
  return element.tagName === 'input' && attributeOf(element, 'type')?.toLowerCase() === 'password';
}

/** The first form that asks for one password. One that asks for more sets a new one. */
export function loginFormIn(html: string): HtmlElement | undefined {
  return elementsOf(html).find(
    (element) => element.tagName === 'form' && descendantsOf(element).filter(isPasswordBox).length === 1,
  );
}
