import type { KindInfo } from '../kind.ts';

export const errorInResponse: KindInfo = {
  title: 'Database error in a response',
  cwe: 209,
  severity: 'Low',
  description: "The text of a database's error is sent to the caller.",
  why: "It names tables and columns, may quote other people's rows, and lets an attacker read the result of an injected query.",
  remediation: 'Log the error and send a fixed message.',
  example: {
    file: 'app.js',
    bad: `
const app = require('express')();
const db = new (require('pg').Pool)();

app.get('/orders', async (req, res) => {
  try {
    res.json(await db.query('select 1 from orders'));
  } catch (error) {
    res.status(500).json({ error: error.message });
  }
});`,
    good: `
const app = require('express')();
const db = new (require('pg').Pool)();

app.get('/orders', async (req, res) => {
  try {
    res.json(await db.query('select 1 from orders'));
  } catch (error) {
    console.error(error);
    res.status(500).json({ error: 'The orders could not be listed.' });
  }
});`,
  },
};
