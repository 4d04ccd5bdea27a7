import type { KindInfo } from '../kind.ts';

export const missingAuthentication: KindInfo = {
  title: 'Missing authentication',
  cwe: 306,
  severity: 'Medium',
  description: 'A sensitive route does not check who calls it, though the routes beside it do.',
  why: 'A route needs no link to be found. One that was left out of the login check is open to everyone who can reach the server.',
  remediation: 'Put the route behind the same check as its siblings.',
  example: {
    file: 'app.js',
    bad: `
import express from 'express';
import mongoose from 'mongoose';
import passport from 'passport';
const Note = mongoose.model('Note', { text: String });
const signedIn = passport.authenticate('jwt');
const app = express();

app.get('/notes', signedIn, async (req, res) => res.json(await Note.find()));
app.post('/notes', signedIn, async (req, res) => res.json(await Note.create({})));
app.delete('/notes', async (req, res) => res.json(await Note.deleteMany()));`,
    good: `
import express from 'express';
import mongoose from 'mongoose';
import passport from 'passport';
const Note = mongoose.model('Note', { text: String });
const signedIn = passport.authenticate('jwt');
const app = express();

app.get('/notes', signedIn, async (req, res) => res.json(await Note.find()));
app.post('/notes', signedIn, async (req, res) => res.json(await Note.create({})));
app.delete('/notes', signedIn, async (req, res) => res.json(await Note.deleteMany()));`,
  },
};
