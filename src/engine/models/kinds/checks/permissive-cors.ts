import type { KindInfo } from '../kind.ts';

export const permissiveCors: KindInfo = {
  title: 'Permissive CORS',
  cwe: 942,
  severity: 'Medium',
  description: "Pages of any other site may read this one's responses.",
  why: "Where credentials are allowed too, any page that a signed-in user visits can read that user's data from your site.",
  remediation: 'Allow a fixed list of origins, above all where credentials are allowed.',
  example: {
    file: 'app.js',
    bad: `
import cors from 'cors';
import express from 'express';

const app = express();
app.use(cors({ origin: true, credentials: true }));`,
    good: `
import cors from 'cors';
import express from 'express';

const app = express();
app.use(cors({ origin: ['https://shop.example'], credentials: true }));`,
  },
};
