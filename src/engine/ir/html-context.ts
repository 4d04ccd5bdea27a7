// Follows a template's literal text, to tell where in the page an output lands. HTML escaping protects text and quoted
// attributes, but not code, an attribute without quotes, or the scheme of a link.

/** The members of the model `__template` that print a value. */
export type Output = 'output' | 'raw_output' | 'default_output' | 'script_output' | 'attribute_output' | 'link_output';

type State = 'text' | 'name' | 'tag' | 'beforeValue' | 'value' | 'script';

const LINKS = /^(a href|iframe src|form action|\w+ formaction)$/;
const HANDLER = /^on[a-z]{3,}$/;
const NAME_LENGTH = 40;

export class HtmlContext {
  private state: State = 'text';
  private tag = '';
  private attribute = '';
  private isAttributeComplete = false;
  /** Of an attribute's value, or of a string in a script; a line break in a script's comment. */
  private quote = '';
  private isValueEmpty = true;
  private holdsCode = false;

  feed(text: string): void {
    for (let at = 0; at < text.length; at++) {
      const character = text.charAt(at);
      if (this.state === 'script') at += this.inScript(text, at);
      else if (this.state !== 'text') this.inTag(character, text, at);
      else if (character === '<' && /[a-z]/i.test(text.charAt(at + 1))) {
        [this.state, this.tag, this.attribute, this.holdsCode] = ['name', '', '', true];
      }
    }
  }

  /** Where text that is printed here lands, and the quote that is open. `data` is a script's comment, or its JSON. */
  place(): { within: 'text' | 'tag' | 'attribute' | 'handler' | 'script' | 'data'; quote: string } {
    const { state, quote } = this;
    if (state === 'script') return { within: this.holdsCode && quote !== '\n' ? 'script' : 'data', quote };
    if (state === 'value') return { within: HANDLER.test(this.attribute) ? 'handler' : 'attribute', quote };
    return { within: state === 'text' ? 'text' : 'tag', quote: '' };
  }

  /** How an escaped value that is printed here behaves. */
  escapedOutput(): Output {
    if (this.state === 'script') return this.holdsCode && !this.quote ? 'script_output' : 'output';
    if (this.state === 'beforeValue') [this.state, this.quote] = ['value', ''];
    if (this.state !== 'value') return 'output';
    const isFirst = this.isValueEmpty;
    this.isValueEmpty = false;
    if (!this.quote) return 'attribute_output';
    // The browser decodes an attribute before it runs it, so quotes inside a handler protect nothing.
    if (HANDLER.test(this.attribute)) return 'script_output';
    return isFirst && LINKS.test(`${this.tag} ${this.attribute}`) ? 'link_output' : 'output';
  }

  /** Gives the number of further characters that it took. */
  private inScript(text: string, at: number): number {
    const character = text.charAt(at);
    if (character === '<' && text.slice(at, at + 8).toLowerCase() === '</script') this.state = 'text';
    else if (character === '\\') return 1;
    else if (character === this.quote || (character === '\n' && this.quote !== '`')) this.quote = '';
    else if (!this.quote && `'"\``.includes(character)) this.quote = character;
    else if (!this.quote && text.startsWith('//', at)) this.quote = '\n';
    return 0;
  }

  private inTag(character: string, text: string, at: number): void {
    const isSpace = character <= ' ';
    if (this.state === 'value' && this.quote) {
      if (character === this.quote) [this.state, this.isAttributeComplete] = ['tag', true];
      this.isValueEmpty = false;
    } else if (character === '>') [this.state, this.quote] = [this.tag === 'script' ? 'script' : 'text', ''];
    else if (this.state === 'beforeValue') {
      if (isSpace) return;
      if (this.attribute === 'type')
        this.holdsCode = /^.?(\w+\/javascript|module)/i.test(text.slice(at, at + NAME_LENGTH));
      [this.state, this.quote] = ['value', `'"`.includes(character) ? character : ''];
    } else if (isSpace) [this.state, this.isAttributeComplete] = ['tag', true];
    else if (this.state === 'name') this.tag = (this.tag + character.toLowerCase()).slice(0, NAME_LENGTH);
    else if (this.state === 'tag' && character === '=') [this.state, this.isValueEmpty] = ['beforeValue', true];
    else if (this.state === 'tag') {
      this.attribute = ((this.isAttributeComplete ? '' : this.attribute) + character.toLowerCase()).slice(
        0,
        NAME_LENGTH,
      );
      this.isAttributeComplete = false;
    }
  }
}
