import { DOMParser } from '@xmldom/xmldom';
import { Router } from 'express';
import ldap from 'ldap-filter';
import sift from 'sift';
import xpath from 'xpath';
import { db } from './data.js';

export const catalogue = Router();

const STORES = [
  { city: 'Lisbon', opens: 'nine' },
  { city: 'Oslo', opens: 'ten' },
];
const BRANDS = new DOMParser().parseFromString(
  '<brands><brand name="Brew">Kettles and pots</brand></brands>',
  'text/xml',
);
const DESKS = [{ uid: 'returns', floor: 'second' }];

catalogue.get('/products', (req, res) => {
  res.json(db.prepare(`SELECT * FROM products WHERE name LIKE '%${req.query.name ?? ''}%'`).all());
});

catalogue.get('/products/:id', (req, res) => {
  const [product] = db.prepare(`SELECT * FROM products WHERE id = ${req.params.id}`).all();
  res.status(product ? 200 : 404).json(product ?? { error: 'No such product' });
});

catalogue.get('/stores', (req, res) => {
  res.json(req.query.city ? STORES.filter(sift({ city: req.query.city })) : STORES);
});

catalogue.get('/brands', (req, res) => {
  res.json(xpath.select(`//brand[@name='${req.query.name}']`, BRANDS).map((brand) => brand.textContent));
});

catalogue.get('/directory', (req, res) => {
  const filter = ldap.parse(`(uid=${req.query.uid})`);
  res.json(DESKS.filter((desk) => filter.matches(desk)));
});
