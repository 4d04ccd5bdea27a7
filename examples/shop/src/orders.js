import { setTimeout as sleep } from 'node:timers/promises';
import { Router } from 'express';
import { addOrder, db, newCode, placedOrders } from './data.js';
import { requireLogin } from './sessions.js';

export const orders = Router();

const giftCards = new Set();
/** Stands in for a call to a payment provider. */
const callProvider = () => sleep(400);
const findOrder = (id) => placedOrders.find((order) => order.id === Number(id));

function loadOrder(req, res, next) {
  req.order = findOrder(req.params.id);
  if (!req.order) return res.status(404).json({ error: 'No such order' });
  next();
}

function requireOwner(req, res, next) {
  if (req.order.userId !== req.user.id) return res.status(404).json({ error: 'No such order' });
  next();
}

orders.get('/orders', requireLogin, (req, res) => {
  res.json(placedOrders.filter(({ userId }) => userId === req.user.id));
});

orders.post('/orders', requireLogin, (req, res) => {
  const { product_id, quantity, price, note } = req.body;
  const [product] = db.prepare('SELECT price FROM products WHERE id = ?').all(Number(product_id));
  if (!product) return res.status(400).json({ error: 'No such product' });
  res.status(201).json(addOrder(req.user, (price ?? product.price) * quantity, String(note ?? '')));
});

orders.get('/orders/:id', requireLogin, loadOrder, (req, res) => res.json(req.order));

orders.patch('/orders/:id', requireLogin, loadOrder, (req, res) => {
  req.order.note = String(req.body.note);
  res.json(req.order);
});

orders.post('/orders/:id/coupon', requireLogin, loadOrder, requireOwner, (req, res) => {
  if (req.body.code !== 'TENOFF') return res.status(400).json({ error: 'No such coupon' });
  req.order.total *= 0.9;
  res.json(req.order);
});

orders.post('/orders/:id/pay', requireLogin, loadOrder, requireOwner, (req, res) => {
  req.order.status = 'paid';
  res.json(req.order);
});

orders.post('/orders/:id/ship', requireLogin, loadOrder, requireOwner, (req, res) => {
  req.order.status = 'shipped';
  res.json(req.order);
});

orders.post('/orders/:id/refund', requireLogin, loadOrder, requireOwner, (req, res) => {
  if (req.order.status === 'new') return res.status(409).json({ error: 'Nothing was paid' });
  req.order.refunds.push({ amount: req.order.total });
  res.json(req.order);
});

orders.post('/webhooks/payments', (req, res) => {
  const order = findOrder(req.body.order_id);
  if (order && req.body.type === 'payment.succeeded') order.status = 'paid';
  res.sendStatus(204);
});

orders.get('/wallet', requireLogin, (req, res) => res.json({ balance: req.user.balance, currency: 'EUR' }));

orders.post('/giftcards', requireLogin, (_req, res) => {
  const code = newCode();
  giftCards.add(code);
  res.status(201).json({ code });
});

orders.post('/giftcards/redeem', requireLogin, async (req, res) => {
  if (!giftCards.has(req.body.code)) return res.status(400).json({ error: 'No such gift card' });
  await callProvider();
  giftCards.delete(req.body.code);
  req.user.balance += 10;
  res.sendStatus(204);
});

orders.get('/invoices', (_req, res) =>
  res.json(placedOrders.map(({ id, total, address }) => ({ id, total, address }))),
);

orders.get('/admin/revenue', requireLogin, (_req, res) => {
  res.json({ revenue: placedOrders.reduce((sum, { total }) => sum + total, 0), currency: 'EUR' });
});
