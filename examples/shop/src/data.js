import { randomBytes } from 'node:crypto';
import Database from 'libsql';

export const db = new Database(':memory:');
db.exec(`
  CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT, price INTEGER);
  INSERT INTO products VALUES (1, 'Kettle', 40), (2, 'Teapot', 25), (3, 'Mug', 8);
`);

export const newCode = () => randomBytes(12).toString('hex');
export const users = [];
export const placedOrders = [];
export const reviews = ['Boils in no time.'];

export function addUser(username, password, team = username) {
  const id = users.length + 1;
  const user = { id, username, password, email: `${username}@example.com`, nickname: username, role: 'customer' };
  users.push(Object.assign(user, { team, balance: 0, inbox: [] }));
  return user;
}

export function addOrder(user, total, note) {
  const order = { id: placedOrders.length + 1, userId: user.id, total, note, status: 'new', refunds: [] };
  placedOrders.push(Object.assign(order, { address: `${user.id} Sample Street` }));
  return order;
}

const password = process.env.SHOP_PASSWORD ?? newCode();
addOrder(addUser('alice', password), 40, 'Leave it with the neighbour');
addOrder(addUser('bob', password), 25, 'Ring twice');
addUser('root', password).role = 'admin';
