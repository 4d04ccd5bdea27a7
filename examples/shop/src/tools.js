import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import ejs from 'ejs';
import { Router } from 'express';

export const tools = Router();

tools.get('/manual', (req, res) => {
  res.json({ text: readFileSync(join('manuals', req.query.file), 'utf8') });
});

tools.get('/label', (req, res) => {
  res.json({ label: execSync(`echo Label: ${req.query.text}`, { encoding: 'utf8', stdio: 'pipe' }) });
});

tools.get('/calculator', (req, res) => {
  res.json({ result: runInNewContext(req.query.formula, {}, { timeout: 1000 }) });
});

tools.get('/greeting', (req, res) => {
  res.json({ card: ejs.render(`Dear customer, ${req.query.message}`) });
});

tools.get('/preview', async (req, res) => {
  const page = await fetch(req.query.url);
  res.json({ status: page.status });
});

tools.post('/feed', async (req, res) => {
  const [, name, address] = /<!ENTITY (\w+) SYSTEM "([^"]+)">/.exec(req.body) ?? [];
  const xml = address ? req.body.replaceAll(`&${name};`, await (await fetch(address)).text()) : req.body;
  res.json({ characters: xml.length });
});
