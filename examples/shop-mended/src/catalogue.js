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
  res.json(db.prepare('SELECT * FROM products WHERE name LIKE ?').all(`%${req.query.name ?? ''}%`));
});

catalogue.get('/products/:id', (req, res) => {
  const [product] = db.prepare('SELECT * FROM products WHERE id = ?').all(req.params.id);
  res.status(product ? 200 : 404).json(product ?? { error: 'No such product' });
});

catalogue.get('/stores', (req, res) => {
  res.json(req.query.city ? STORES.filter(sift({ city: String(req.query.city) })) : STORES);
});

catalogue.get('/brands', (req, res) => {
  const brands = xpath.select('//brand', BRANDS).filter((brand) => brand.getAttribute('name') === req.query.name);
  res.json(brands.map((brand) => brand.textContent));
});

catalogue.get('/directory', (req, res) => {
  const filter = new ldap.EqualityFilter({ attribute: 'uid', value: String(req.query.uid) });
  res.json(DESKS.filter((desk) => filter.matches(desk)));
});
