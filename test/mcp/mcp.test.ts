import { readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { describe, expect, it, onTestFinished } from 'vitest';
import { packageFile } from '../../src/platform/package-files.ts';
import { expressApp, REDIRECT_APP } from '../cli/apps.ts';
import { assayer } from '../support/command.ts';
import { makeFolder, readTree, writeFiles } from '../support/folders.ts';
import { serve } from '../support/live.ts';

async function connect(cwd, ...args) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [packageFile('dist/assayer.js'), 'mcp', ...args],
      env: { HOME: makeFolder() },
      cwd,
    }),
  );
  onTestFinished(() => client.close());
  // Listing makes the client check every later answer against its tool's output schema.
  const { tools } = await client.listTools();
  const call = async (name, input = {}) => {
    const result = await client.callTool({ name, arguments: input }, undefined, { timeout: 110_000 });
    if (result.isError) throw new Error(result.content[0].text);
    expect(JSON.parse(result.content[0].text)).toEqual(result.structuredContent);
    return result.structuredContent;
  };
  return { call, tools: tools.map(({ name }) => name).sort() };
}

describe('assayer mcp', () => {
  it('lets an assistant scan, read a flow and retest its fix, and writes nothing', async () => {
    const files = { 'api/app.js': expressApp(), 'api/go.js': REDIRECT_APP, 'api/tool.rb': 'puts 1' };
    const folder = makeFolder(files);
    const { call, tools } = await connect(folder, 'api');
    expect(tools).toEqual(['list_routes', 'read_flow', 'retest', 'scan']);

    const scan = await call('scan', { limit: 1 });
    expect(scan).toMatchObject({
      total: 2,
      findings: [{ cwe: 78, path: 'api/app.js', line: 6, route: { path: '/ping', parameter: 'host' } }],
      not_analysed: [{ examples: ['api/tool.rb'] }],
    });
    expect((await call('scan', { path: 'api/go.js' })).findings).toMatchObject([{ cwe: 601 }]);
    expect((await call('scan', { path: './go.js' })).findings).toMatchObject([{ cwe: 601 }]);
    expect((await call('scan', { path: 'elsewhere' })).summary).toContain('says nothing');
    expect((await call('list_routes')).routes.map(({ route }) => route).sort()).toEqual(['/go', '/ping']);

    const { id } = scan.findings[0];
    const { flow } = await call('read_flow', { id });
    expect(flow[0]).toMatchObject({ kind: 'source', path: 'api/app.js', line: 5 });
    expect(flow.at(-1)).toMatchObject({ kind: 'sink', code: expect.stringContaining("exec('ping ' + host)") });
    expect(Object.keys(readTree(folder)).sort()).toEqual(Object.keys(files));

    writeFiles(folder, { 'api/app.js': expressApp('/ping', 'res.redirect(host);') });
    expect(await call('retest', { id })).toMatchObject({
      status: 'Fixed',
      checked: ['source'],
      new_findings: [{ cwe: 601, path: 'api/app.js' }],
    });
    await expect(call('read_flow', { id })).rejects.toThrow('Call retest');
    await expect(call('retest', { id: 'find-0' })).rejects.toThrow('No scan of this server has seen find-0');
    await expect(call('scan', { paths: ['/'] })).rejects.toThrow('paths');
  });

  it('takes nothing for a fix that only hides the finding', async () => {
    const folder = makeFolder({ 'src/app.js': expressApp() });
    const { call } = await connect(folder);
    const { id } = (await call('scan')).findings[0];
    const retestAfter = async (files) => {
      writeFiles(folder, files);
      const { status, reason } = await call('retest', { id });
      return `${status}: ${reason}`;
    };
    const withSink = (sink) => retestAfter({ 'src/app.js': expressApp('/ping', sink) });

    expect(await withSink("exec('ping -c 1 ' + host.trim());")).toMatch(/^StillVulnerable.*now as find-/);
    expect(await withSink("exec('ping ' + host); // assayer-ignore: fine")).toMatch(/^StillVulnerable.*no fix/);
    expect(await withSink('if (((')).toMatch(/^Inconclusive.*src\/app.js was only partly analysed/);
    expect(await retestAfter({ 'src/app.js': expressApp(), '.assayerignore': 'src/' })).toMatch(/^Inconclusive/);
    rmSync(join(folder, '.assayerignore'));
    renameSync(join(folder, 'src/app.js'), join(folder, 'main.js'));
    expect(await retestAfter({})).toMatch(/^StillVulnerable.*main.js:6/);
  });

  it('proves a finding on the app that the operator named, and on no other', async () => {
    let mended = false;
    const app = await serve(({ query }, response) =>
      response.writeHead(302, { location: mended ? '/' : (query.get('host') ?? '/') }).end(),
    );
    const other = await serve((_, response) => response.end());
    const folder = makeFolder({ 'app.js': REDIRECT_APP, 'assayer.yaml': `target_base_url: ${app.url}` });
    const { call } = await connect(folder, '--i-own-this', '--profile', 'assayer.yaml');
    const { id } = (await call('scan')).findings[0];

    writeFiles(folder, { 'assayer.yaml': `target_base_url: ${other.url}` });
    await expect(call('prove', { id, target: other.url })).rejects.toThrow('target');
    const proof = await call('prove', { id });
    expect(proof.status).toBe('Confirmed');
    expect(proof.evidence.at(-1).response.headers.location).toContain('.invalid');

    const source = readFileSync(join(folder, 'app.js'), 'utf8');
    writeFiles(folder, { 'app.js': source.replace('redirect(host)', "redirect('/')") });
    expect(await call('retest', { id })).toMatchObject({
      status: 'StillVulnerable',
      reason: expect.stringContaining('did not restart'),
    });
    mended = true;
    expect(await call('retest', { id })).toMatchObject({ status: 'Fixed', checked: ['source', 'live'] });
    writeFiles(folder, { 'app.js': source });
    expect((await call('retest', { id })).status).toBe('Inconclusive');
    expect(other.connections).toBe(0);
  });

  it.each([
    [['nowhere'], 'no such file or folder'],
    [['--target', 'http://127.0.0.1:9'], '--i-own-this'],
    [['--i-own-this', '--profile', 'none.yaml'], 'none.yaml: no such file'],
  ])('refuses to start with %j', (args, words) => {
    expect(assayer(makeFolder(), ['mcp', ...args])).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(words),
    });
  });

  it('ends when its input does', () => {
    expect(assayer(makeFolder(), ['mcp'])).toEqual({ status: 0, stdout: '', stderr: '' });
  });
});
