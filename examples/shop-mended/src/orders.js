import { createHmac, timingSafeEqual } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Router } from 'express';
import { addOrder, db, newCode, placedOrders } from './data.js';
import { requireLogin } from './sessions.js';

export const orders = Router();

const WEBHOOK_KEY = process.env.SHOP_WEBHOOK_KEY ?? newCode();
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

function requireAdmin(req, res, next) {
  if (req.user.role !== 'admin') return res.status(403).json({ error: 'Admins only' });
  next();
}

function requireSignature(req, res, next) {
  const expected = createHmac('sha256', WEBHOOK_KEY).update(JSON.stringify(req.body)).digest();
  const given = Buffer.from(req.get('x-signature') ?? '', 'hex');
  if (given.length !== expected.length || !timingSafeEqual(given, expected)) return res.sendStatus(401);
  next();
}

orders.get('/orders', requireLogin, (req, res) => {
  res.json(placedOrders.filter(({ userId }) => userId === req.user.id));
});

orders.post('/orders', requireLogin, (req, res) => {
  const { product_id, quantity, note } = req.body;
  const [product] = db.prepare('SELECT price FROM products WHERE id = ?').all(Number(product_id));
  if (!product) return res.status(400).json({ error: 'No such product' });
  if (!Number.isInteger(quantity) || quantity < 1) return res.status(400).json({ error: 'Order at least one' });
  res.status(201).json(addOrder(req.user, product.price * quantity, String(note ?? '')));
});

orders.get('/orders/:id', requireLogin, loadOrder, requireOwner, (req, res) => res.json(req.order));

orders.patch('/orders/:id', requireLogin, loadOrder, requireOwner, (req, res) => {
  req.order.note = String(req.body.note);
  res.json(req.order);
});

orders.post('/orders/:id/coupon', requireLogin, loadOrder, requireOwner, (req, res) => {
  if (req.body.code !== 'TENOFF') return res.status(400).json({ error: 'No such coupon' });
  if (!req.order.discounted) req.order.total *= 0.9;
  req.order.discounted = true;
  res.json(req.order);
});

orders.post('/orders/:id/pay', requireLogin, loadOrder, requireOwner, (req, res) => {
  req.order.status = 'paid';
  res.json(req.order);
});

orders.post('/orders/:id/ship', requireLogin, loadOrder, requireOwner, (req, res) => {
  if (req.order.status !== 'paid') return res.status(409).json({ error: 'Pay first' });
  req.order.status = 'shipped';
  res.json(req.order);
});

orders.post('/orders/:id/refund', requireLogin, loadOrder, requireOwner, (req, res) => {
  if (req.order.status === 'new') return res.status(409).json({ error: 'Nothing was paid' });
  if (req.order.refunds.length === 0) req.order.refunds.push({ amount: req.order.total });
  res.json(req.order);
});

orders.post('/webhooks/payments', requireSignature, (req, res) => {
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
  if (!giftCards.delete(req.body.code)) return res.status(400).json({ error: 'No such gift card' });
  await callProvider();
  req.user.balance += 10;
  res.sendStatus(204);
});

orders.get('/invoices', requireLogin, requireAdmin, (_req, res) =>
  res.json(placedOrders.map(({ id, total, address }) => ({ id, total, address }))),
);

orders.get('/admin/revenue', requireLogin, requireAdmin, (_req, res) => {
  res.json({ revenue: placedOrders.reduce((sum, { total }) => sum + total, 0), currency: 'EUR' });
});
