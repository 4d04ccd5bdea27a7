import { spawn, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createProtocolConnection } from 'vscode-languageserver/node.js';
import { ignoreCommentAbove } from '../../src/engine/scan/one-buffer.ts';
import { packageFile } from '../../src/platform/package-files.ts';
import { library, route, server } from '../comparison/flaws.ts';
import { homeWithCommand } from '../support/command.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { describeWithPrograms } from '../support/programs.ts';

const COMMAND = [process.execPath, packageFile('dist/assayer.js'), 'lsp', '--stdio'];
const FILES = { 'lib.js': library('find'), 'my app.js': server(route('/items', './lib', 'find')) };
const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 20 });

async function startEditor(root) {
  const child = spawn(COMMAND[0], COMMAND.slice(1), { env: { PATH: process.env.PATH, HOME: makeFolder() } });
  onTestFinished(() => void child.kill());
  const connection = createProtocolConnection(child.stdout, child.stdin);
  const uriOf = (path) => pathToFileURL(join(root, path)).href;
  const published = [];
  const progress = [];
  let version = 0;
  connection.onNotification('textDocument/publishDiagnostics', (params) => void published.push(params));
  connection.onRequest('window/workDoneProgress/create', () => null);
  connection.onUnhandledProgress(({ value }) => progress.push(value.kind));
  connection.listen();
  const capabilities = { window: { workDoneProgress: true } };
  await connection.sendRequest('initialize', { processId: null, rootUri: uriOf(''), capabilities });
  await connection.sendNotification('initialized', {});
  const about = (path, more = {}) => ({ textDocument: { uri: uriOf(path), ...more } });
  const history = (path) => published.filter(({ uri }) => uri === uriOf(path)).map(({ diagnostics }) => diagnostics);
  return {
    ...{ child, connection, uriOf, progress, history },
    shows: (path, expected) =>
      eventually(() =>
        expect(
          history(path)
            .at(-1)
            ?.map(({ code, range }) => `${range.start.line + 1} ${code}`),
        ).toEqual(expected),
      ),
    open: (path, text) =>
      connection.sendNotification('textDocument/didOpen', about(path, { text, version, languageId: '' })),
    type: (path, text) =>
      connection.sendNotification('textDocument/didChange', {
        ...about(path, { version: ++version }),
        contentChanges: [{ text }],
      }),
    tell: (what, path) => connection.sendNotification(`textDocument/${what}`, about(path)),
    ask: (what, path, more) => connection.sendRequest(`textDocument/${what}`, { ...about(path), ...more }),
  };
}

test('the language server follows a file from its flaw, through half-typed code, to an ignore comment', async () => {
  const root = makeFolder(FILES);
  const editor = await startEditor(root);
  await editor.shows('lib.js', ['3 sql_injection']);
  await editor.shows('my app.js', ['2 sql_injection']);
  const [{ severity, relatedInformation, range }] = editor.history('lib.js').at(-1);
  expect(severity).toBe(1);
  expect([relatedInformation[0], relatedInformation.at(-1)].map(({ location }) => location.uri)).toEqual(
    ['my app.js', 'lib.js'].map(editor.uriOf),
  );
  await eventually(() => expect([editor.progress[0], editor.progress.at(-1)]).toEqual(['begin', 'end']));

  await editor.open('lib.js', FILES['lib.js'].replaceAll('\n', '\r\n'));
  const hover = await editor.ask('hover', 'lib.js', { position: range.start });
  expect(hover.contents.value).toMatch(/CWE-89.*Route: GET \/items.*Fix: /s);
  expect(await editor.ask('hover', 'lib.js', { position: { line: 0, character: 0 } })).toBeNull();

  // Saved like this, the file would show nothing.
  const halfTyped = FILES['lib.js'].replace('function', '/* Finds\nfunction');
  await editor.type('lib.js', halfTyped);
  await editor.shows('lib.js', ['4 sql_injection', '1 not_analysed']);
  const typed = halfTyped.replace('Finds', 'Finds one. */');
  await editor.type('lib.js', typed);
  await editor.shows('lib.js', ['4 sql_injection']);
  expect(editor.history('lib.js').every((shown) => shown[0]?.code === 'sql_injection')).toBe(true);

  const line = { start: { line: 3, character: 0 }, end: { line: 3, character: 0 } };
  const [action] = await editor.ask('codeAction', 'lib.js', { range: line, context: { diagnostics: [] } });
  const [{ range: at, newText }] = action.edit.changes[editor.uriOf('lib.js')];
  await editor.type(
    'lib.js',
    typed
      .split(/(?<=\n)/)
      .toSpliced(at.start.line, 0, newText)
      .join(''),
  );
  await editor.shows('lib.js', []);
  await editor.shows('my app.js', []);

  await editor.tell('didClose', 'lib.js');
  await editor.shows('lib.js', ['3 sql_injection']);
  await editor.open('never-saved.js', server(route('/run', 'child_process', 'exec')));
  await editor.shows('never-saved.js', ['2 command_injection']);

  writeFiles(root, { '.assayer.toml': '\nfail_on = high' });
  await editor.shows('.assayer.toml', ['2 settings']);
  writeFiles(root, { '.assayer.toml': '[[rules]]\nrule = "sql_injection"\nseverity = "off"' });
  await editor.shows('lib.js', []);
  await editor.shows('.assayer.toml', []);

  await editor.connection.sendRequest('shutdown');
  await editor.connection.sendNotification('exit');
  await eventually(() => expect(editor.child.exitCode).toBe(0));
});

test.each([
  ['a.py', 'def f():\n\trun(x)', '\t# assayer-ignore: why'],
  ['a.py', 'x = 1 + \\\n  run(x)', undefined],
  ['a.jsx', 'x = <p>\n  <b c={d} />\n</p>', '  {/* assayer-ignore: why */}'],
  ['a.js', 'x = `\n${run(x)}`', undefined],
  ['a.php', '<p>\n<?= $x ?>', '<?php /* assayer-ignore: why */ ?>'],
  ['a.blade.php', '<p>\n{!! $x !!}', '{{-- assayer-ignore: why --}}'],
  ['a.yaml', 'a:\n  password: x', '  # assayer-ignore: why'],
  ['config.json', '{\n"password": "x"}', undefined],
])('an ignore comment above line 2 of %s, %j, is %j', async (path, text, comment) => {
  expect(await ignoreCommentAbove(path, text, 2, 'why')).toBe(comment);
});

describeWithPrograms(['nvim'], 'Neovim', () => {
  test('shows a flaw that crosses files, and loses it when the fix is typed', () => {
    const root = makeFolder(FILES);
    const home = homeWithCommand({
      'init.lua': /```lua\n([^`]*)/.exec(readFileSync(packageFile('docs/editors.md'), 'utf8'))[1],
      'drive.lua': `
        local function shown(wanted)
          vim.wait(40000, function() return #vim.diagnostic.get(vim.fn.bufnr('lib.js')) == wanted end, 20)
          for _, one in ipairs(vim.diagnostic.get(vim.fn.bufnr('lib.js'))) do io.write(one.lnum + 1, ' ', one.code, '\\n') end
          io.write('--\\n')
        end
        vim.cmd('edit lib.js')
        shown(1)
        vim.cmd('hide edit my\\\\ app.js')
        vim.fn.search('req.query.id')
        vim.cmd('normal! iNumber(')
        vim.cmd('normal! f)i)')
        shown(0)`,
    });
    const { stdout } = spawnSync(
      'nvim',
      ['--headless', '-u', `${home}/init.lua`, '-n', '-c', `luafile ${home}/drive.lua`, '-c', 'qall!'],
      {
        ...{ cwd: root, env: { PATH: `${home}:${process.env.PATH}`, HOME: home } },
        ...{ encoding: 'utf8', timeout: 100_000, stdio: ['ignore', 'pipe', 'inherit'] },
      },
    );
    expect(stdout).toBe('3 sql_injection\n--\n--\n');
    expect(readFileSync(join(root, 'my app.js'), 'utf8')).toBe(FILES['my app.js']);
  });
});
