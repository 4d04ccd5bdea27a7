import type { KindInfo } from '../kind.ts';

export const plainPassword: KindInfo = {
  title: 'Password stored as it is',
  cwe: 256,
  severity: 'High',
  description: 'A password is saved unhashed, so whoever reads the database can sign in as every user.',
  why: 'One leaked backup or injected query gives away every password, and people use the same ones on other sites.',
  remediation: 'Store only an Argon2id, scrypt or bcrypt hash of the password.',
  example: {
    file: 'app.js',
    bad: `
import mongoose from 'mongoose';
const User = mongoose.model('User', { password: String });

app.post('/register', async (req, res) => {
  await User.create({ password: String(req.body.password) });
  res.sendStatus(201);
});`,
    good: `
import bcrypt from 'bcrypt';
import mongoose from 'mongoose';
const User = mongoose.model('User', { password: String });

app.post('/register', async (req, res) => {
  await User.create({ password: await bcrypt.hash(req.body.password, 12) });
  res.sendStatus(201);
});`,
  },
};
