// Starts `assayer lsp` for the workspace. Both settings are the machine's, so no repo can choose what is run.
import { homedir } from 'node:os';
import { type ExtensionContext, workspace } from 'vscode';
import { LanguageClient } from 'vscode-languageclient/node.js';

export async function activate(context: ExtensionContext): Promise<void> {
  if (!workspace.workspaceFolders?.length) return;
  const settings = workspace.getConfiguration('assayer');
  const server = {
    command: settings.get('command', 'assayer'),
    args: ['lsp', '--stdio', ...settings.get<string[]>('arguments', [])],
    // Windows looks for a command in the working folder first.
    options: { cwd: homedir() },
  };
  const client = new LanguageClient('assayer', 'Assayer', server, { documentSelector: [{ scheme: 'file' }] });
  context.subscriptions.push(client);
  await client.start();
}
