import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import ejs from 'ejs';
import { Router } from 'express';

export const tools = Router();

tools.get('/manual', (req, res) => {
  try {
    res.json({ text: readFileSync(join('manuals', basename(req.query.file)), 'utf8') });
  } catch {
    res.status(404).json({ error: 'No such manual' });
  }
});

tools.get('/label', (req, res) => {
  res.json({ label: execFileSync('echo', ['Label:', String(req.query.text)], { encoding: 'utf8' }) });
});

tools.get('/calculator', (req, res) => {
  const [, left, operator, right] = /^(\d+)([+*])(\d+)$/.exec(req.query.formula) ?? [];
  if (!operator) return res.status(400).json({ error: 'Give two numbers with + or * between them' });
  res.json({ result: operator === '+' ? Number(left) + Number(right) : Number(left) * Number(right) });
});

tools.get('/greeting', (req, res) => {
  res.json({ card: ejs.render('Dear customer, <%= message %>', { message: String(req.query.message) }) });
});

tools.get('/preview', async (req, res) => {
  const home = `http://127.0.0.1:${req.socket.localPort}/`;
  if (req.query.url !== home) return res.status(400).json({ error: 'Only the home page can be previewed' });
  const page = await fetch(home);
  res.json({ status: page.status });
});

tools.post('/feed', (req, res) => {
  if (/<!DOCTYPE/i.test(req.body)) return res.status(400).json({ error: 'A feed has no DOCTYPE' });
  res.json({ characters: req.body.length });
});
