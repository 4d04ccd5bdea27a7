// The language server. Each folder of the workspace is scanned as one repo, with its own settings.
import { join } from 'node:path';
import {
  CodeActionKind,
  createConnection,
  MessageType,
  type PublishDiagnosticsParams,
  ShowMessageNotification,
  TextDocumentSyncKind,
} from 'vscode-languageserver/node.js';
import type { Showing } from '../app/local-scan/build-report.ts';
import { isInside } from '../app/local-scan/targets.ts';
import type { SessionOptions } from '../app/session/messages.ts';
import { messageOf } from '../platform/errors.ts';
import { version } from '../platform/package-files.ts';
import { Documents, type Open, pathOf } from './documents.ts';
import { Folder } from './folder.ts';
import { actionsIn, hoverAt } from './requests.ts';

/** Serves on standard input and output. The library ends the process when the editor says so, or goes away. */
export function serveLsp(optionsFor: (paths: string[]) => SessionOptions, showing: Showing): void {
  const connection = createConnection(process.stdin, process.stdout);
  const folders = new Map<string, Folder>();
  const documents = new Documents(connection, (path, needsScan) => {
    for (const folder of folders.values()) if (needsScan && isInside(folder.root, path)) folder.rescan();
    publish();
  });
  const warn = (message: string): void =>
    void connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Warning, message });

  /** Of folders within each other, the innermost speaks for a file. */
  const ownerOf = (path: string): Folder | undefined =>
    [...folders.values()].filter(({ root }) => isInside(root, path)).sort((a, b) => b.root.length - a.root.length)[0];

  let published = new Map<string, PublishDiagnosticsParams>();
  function publish(): void {
    const now = new Map<string, PublishDiagnosticsParams>();
    for (const folder of folders.values()) {
      for (const [path, { uri, diagnostics }] of folder.diagnostics()) {
        if (ownerOf(join(folder.root, path)) === folder)
          now.set(uri, { uri, version: documents.at(uri)?.document.version, diagnostics });
      }
    }
    for (const uri of published.keys()) if (!now.has(uri)) void connection.sendDiagnostics({ uri, diagnostics: [] });
    for (const [uri, params] of now)
      if (JSON.stringify(params) !== JSON.stringify(published.get(uri))) void connection.sendDiagnostics(params);
    published = now;
  }

  function addFolder(uri: string): void {
    const path = pathOf(uri);
    if (folders.has(uri)) return;
    try {
      if (path === undefined) throw new Error('it is not on this machine');
      folders.set(uri, new Folder(path, optionsFor([path]), { connection, documents, showing, onNews: publish }));
    } catch (error) {
      warn(`Assayer cannot scan ${uri}: ${messageOf(error)}`);
    }
  }

  function answer<Result>(uri: string, give: (folder: Folder, open: Open) => Result): Result | null {
    const open = documents.at(uri);
    const folder = open && ownerOf(open.file.path);
    return open && folder ? give(folder, open) : null;
  }

  connection.onInitialize(({ workspaceFolders, rootUri, capabilities }) => {
    connection.onInitialized(() => {
      const uris = workspaceFolders?.length ? workspaceFolders.map(({ uri }) => uri) : rootUri ? [rootUri] : [];
      if (uris.length === 0) warn('Assayer scans a folder, and the editor has none open. Nothing is analysed.');
      uris.forEach(addFolder);
      if (!capabilities.workspace?.workspaceFolders) return;
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        for (const { uri } of removed) {
          void folders.get(uri)?.close();
          folders.delete(uri);
        }
        for (const { uri } of added) addFolder(uri);
        publish();
      });
    });
    return {
      serverInfo: { name: 'assayer', version },
      capabilities: {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, willSave: true, save: true },
        hoverProvider: true,
        codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
        workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
      },
    };
  });
  connection.onHover(({ textDocument, position }) =>
    answer(textDocument.uri, (folder, open) => hoverAt(folder, open, position)),
  );
  connection.onCodeAction(({ textDocument, range }) =>
    answer(textDocument.uri, (folder, open) => actionsIn(folder, open, range)),
  );
  connection.onShutdown(async () => void (await Promise.all([...folders.values()].map((folder) => folder.close()))));
  connection.listen();
}
