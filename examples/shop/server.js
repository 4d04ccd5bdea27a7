import express from 'express';
import { accounts } from './src/accounts.js';
import { catalogue } from './src/catalogue.js';
import { fence } from './src/fence.js';
import { orders } from './src/orders.js';
import { pages } from './src/pages.js';
import { identify } from './src/sessions.js';
import { tools } from './src/tools.js';

const app = express();
app.set('query parser', 'extended');
app.use(fence, express.json(), express.urlencoded(), express.text({ type: '*/xml' }), identify);
app.use((req, res, next) => {
  res.set('Access-Control-Allow-Origin', req.get('origin') ?? '*');
  res.set('Access-Control-Allow-Credentials', 'true');
  next();
});
app.use(express.static('public', { dotfiles: 'allow' }));
app.get('/healthz', (_req, res) => res.json({ ok: true }));
app.use(pages);
app.use('/api', catalogue);
app.use('/api', accounts);
app.use('/api', orders);
app.use('/tools', tools);
app.use((error, _req, res, _next) =>
  res.status(error.expose ? error.status : 500).json({ error: 'The request failed' }),
);

const server = app.listen(Number(process.env.PORT ?? 4000), '127.0.0.1', (error) => {
  if (error) throw error;
  console.log(`Listening on http://127.0.0.1:${server.address().port}`);
});
