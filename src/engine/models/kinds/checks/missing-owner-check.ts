import type { KindInfo } from '../kind.ts';

export const missingOwnerCheck: KindInfo = {
  title: 'Missing owner check',
  cwe: 639,
  severity: 'Medium',
  description: "A record is chosen by the caller's own input alone, so one user can reach another's.",
  why: "A login says who the caller is, not what is theirs. Changing the id in the address is enough to get someone else's record.",
  remediation: 'Add the signed-in user to the query, or compare the owner of the record with that user.',
  example: {
    file: 'app.js',
    bad: `
import express from 'express';
import mongoose from 'mongoose';
import passport from 'passport';
const Order = mongoose.model('Order', { buyer: String });
const app = express().use(passport.authenticate('jwt'));

app.get('/orders', async (req, res) => res.json(await Order.find({ buyer: req.user.id })));
app.get('/orders/:id', async (req, res) => {
  res.json(await Order.findOne({ _id: req.params.id }));
});`,
    good: `
import express from 'express';
import mongoose from 'mongoose';
import passport from 'passport';
const Order = mongoose.model('Order', { buyer: String });
const app = express().use(passport.authenticate('jwt'));

app.get('/orders', async (req, res) => res.json(await Order.find({ buyer: req.user.id })));
app.get('/orders/:id', async (req, res) => {
  res.json(await Order.findOne({ _id: req.params.id, buyer: req.user.id }));
});`,
  },
};
