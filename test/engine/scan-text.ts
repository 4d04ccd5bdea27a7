import { scanTree } from '../../src/engine/scan/scan.ts';
import { makeFolder } from '../support/folders.ts';

export const scanText = (files, options = {}) => scanTree({ root: makeFolder(files), repo: 'app', ...options });

/** An Express app whose one route runs `body` with `input` read from the query. */
export const appWith = (body, declarations = '') => `
const app = require('express')();
const { exec } = require('child_process');
${declarations}
app.get('/run', (req, res) => {
  const input = req.query.name;
  ${body}
});
`;
