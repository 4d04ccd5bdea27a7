// Small apps for the command's tests. The sink of each is on line 6.
export function expressApp(route = '/ping', sink = "exec('ping ' + host);") {
  return `const express = require('express');
const { exec } = require('child_process');
const app = express();
app.get('${route}', (req, res) => {
  const host = req.query.host; // café
  ${sink}
  res.sendStatus(204);
});
`;
}

export const REDIRECT_APP = expressApp('/go', 'res.redirect(host);');
