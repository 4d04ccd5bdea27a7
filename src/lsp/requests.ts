// Hover and code actions.
import {
  type CodeAction,
  CodeActionKind,
  type Hover,
  MarkupKind,
  type Position,
  type Range,
  TextEdit,
} from 'vscode-languageserver/node.js';
import { ignoreCommentAbove } from '../app/editor/open-file.ts';
import { adviceOn, diagnosticOf } from './diagnostics.ts';
import type { Open } from './documents.ts';
import type { Folder } from './folder.ts';

/** A comment without a reason does not apply, so the action gives one that the user can then spell out. */
const REASONS = ['false positive', 'accepted risk'];

const isAtOrBefore = (a: Position, b: Position): boolean => (a.line - b.line || a.character - b.character) <= 0;

export function hoverAt(folder: Folder, open: Open, position: Position): Hover | null {
  const locate = folder.locator();
  const under = folder.marksIn(open).filter(({ place }) => {
    const { start, end } = locate(place).range;
    return isAtOrBefore(start, position) && isAtOrBefore(position, end);
  });
  if (under.length === 0) return null;
  return {
    contents: { kind: MarkupKind.PlainText, value: under.map(({ finding }) => adviceOn(finding)).join('\n\n') },
  };
}

export async function actionsIn(folder: Folder, open: Open, range: Range): Promise<CodeAction[]> {
  const locate = folder.locator();
  const { document, file } = open;
  const text = document.getText();
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
  const actions: CodeAction[] = [];
  for (const mark of folder.marksIn(open).filter(({ isSink }) => isSink)) {
    const diagnostic = diagnosticOf(mark, locate);
    const { start, end } = diagnostic.range;
    if (end.line < range.start.line || range.end.line < start.line) continue;
    for (const reason of REASONS) {
      const comment = await ignoreCommentAbove(file.path, text, start.line + 1, reason);
      if (comment === undefined) break;
      actions.push({
        title: `Ignore ${mark.finding.rule} here: ${reason}`,
        kind: CodeActionKind.QuickFix,
        diagnostics: [diagnostic],
        edit: { changes: { [document.uri]: [TextEdit.insert({ line: start.line, character: 0 }, comment + lineEnd)] } },
      });
    }
  }
  return actions;
}
