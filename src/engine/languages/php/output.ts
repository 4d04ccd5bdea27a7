// Where in an HTML page each `echo` stands, judged from the inline HTML and echoed literals before it in the file.
import type { SyntaxTree } from '../syntax-tree.ts';
import { decodeDoubleQuoted, isStringPiece, sequenceOf } from './syntax.ts';

const KEPT_CHARACTERS = 160;
/** Stands for earlier output that is not literal. */
const FILLER = 'x';

export function isEcho(tree: SyntaxTree, node: number): boolean {
  const type = tree.type(node);
  if (type === 'echo_statement' || type === 'print_intrinsic') return true;
  if (type !== 'expression_statement') return false;
  if (tree.type(node - 1) === ';' && tree.text(node - 1) === ',') return true;
  const start = tree.start(node);
  return tree.source
    .slice(Math.max(start - 40, 0), start)
    .trimEnd()
    .endsWith('<?=');
}

/** The start names the open attribute, and the end says where in it the page stands. */
const ends = (tag: string): string => tag.slice(0, KEPT_CHARACTERS / 2) + tag.slice(-KEPT_CHARACTERS / 2);

/** The open script or tag that the page ends in, shortened; empty in ordinary text. */
function openMarkup(html: string): string {
  const lower = html.toLowerCase();
  const script = lower.lastIndexOf('<script');
  if (script > lower.lastIndexOf('</script') && lower.includes('>', script)) {
    const code = html.slice(lower.indexOf('>', script) + 1);
    const type = /\stype=["']?[\w/+-]{1,40}["']?/.exec(lower.slice(script, lower.indexOf('>', script)))?.[0] ?? '';
    return `<script${type}>${code.slice(code.lastIndexOf('\n') + 1).slice(-KEPT_CHARACTERS)}`;
  }
  const open = html.lastIndexOf('<');
  if (open <= html.lastIndexOf('>')) return '';
  const tag = html.slice(open);
  if (tag.length <= KEPT_CHARACTERS) return tag;
  const shortened = tag.replace(/\s+[\w:@.-]{1,60}=("[^"]*"|'[^']*')/g, '');
  return shortened.length <= KEPT_CHARACTERS ? shortened : ends(shortened);
}

/** Follows a page as it is written, in source order. */
export class PageCursor {
  /** The open markup before each echoed expression that has any. */
  readonly before = new Map<number, string>();
  private open = '';

  write(html: string): void {
    this.open = openMarkup(this.open + html);
  }

  echo(tree: SyntaxTree, statement: number): void {
    for (const expression of sequenceOf(tree, tree.firstChild(statement))) {
      if (this.open) this.before.set(expression, this.open);
      this.write(literalOutput(tree, expression));
    }
  }
}

const TRANSPARENT = new Set(['binary_expression', 'parenthesized_expression', 'string', 'encapsed_string']);

function literalOutput(tree: SyntaxTree, expression: number): string {
  let html = '';
  for (let node = expression, end = tree.after(expression); node < end; ) {
    const type = tree.type(node);
    if (TRANSPARENT.has(type)) node++;
    else {
      if (isStringPiece(type)) html += decodeDoubleQuoted(tree.text(node)).replace("\\'", "'");
      else if (tree.isNamed(node)) html += FILLER;
      node = tree.after(node);
    }
  }
  return html;
}
