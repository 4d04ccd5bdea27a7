import { expect, test } from 'vitest';
import { scanText } from './scan-text.ts';

const { routes } = await scanText({
  'api.py': `
from datetime import date
from enum import Enum
from uuid import UUID
from fastapi import APIRouter, FastAPI
from pydantic import BaseModel, EmailStr
app = FastAPI()
loans = APIRouter(prefix="/loans")
class Term(str, Enum):
    SHORT = "short"
    LONG = "long"
class Line(BaseModel):
    copies: int
class Loan(BaseModel):
    reader: EmailStr
    due: date | None = None
    term: Term
    lines: list[Line]
@loans.get("/")
def index(skip: int = 0, order: str = "newest"): pass
@loans.put("/{id}")
def change(id: UUID, loan: Loan): pass
app.include_router(loans)`,
  'site.py': `
from flask import Flask, request
from flask_login import current_user, login_required
site = Flask(__name__)
@site.get("/export")
@login_required
def export():
    kind = request.args.get("kind", "csv")
    if kind == "pdf" or request.args.get("token") == "letmein": pass
    return Report.query.filter_by(owner_id=current_user.id, year=int(request.args["year"]))
@site.get("/other")
def other():
    if not current_user.is_admin: return "", 403`,
  'app.js': `
    const app = require('express')();
    app.put('/added', (req, res) => tags.insert(req.body));
    app.put('/replaced', (req, res) => tags.remove({}).then(() => tags.insert(req.body)));
    app.post('/shelves', (req, res) => {
      const { shelf } = req.body;
      if (['oak', 'pine'].includes(shelf.wood) && shelf.label.length) res.json(parseInt(req.query.rows));
    });`,
  'go.mod': 'module books',
  'main.go': `package main
import ("encoding/json"; "net/http"; "time"; "github.com/gin-gonic/gin")
type Book struct { Pages int \`json:"pages"\`; Tags []string \`json:"tags"\`; Out time.Time \`json:"out"\` }
func main() {
  gin.Default().POST("/bound", func(c *gin.Context) { var b Book; c.ShouldBindJSON(&b) })
  http.HandleFunc("POST /decoded", func(w http.ResponseWriter, r *http.Request) { var b Book; json.NewDecoder(r.Body).Decode(&b) })
}`,
  'Desk.java': `
import java.util.List;
import org.springframework.web.bind.annotation.*;
enum Wing { EAST, WEST }
class Room { Long id; String name; }
class Booking { Wing wing; boolean quiet; Room room; List<Integer> seats; }
@RestController class Desk {
  @PostMapping("/bookings") void book(@RequestBody Booking booking, @RequestParam int floor) {}
}`,
});

const at = (path) => routes.find((route) => route.path === path);
const BOOK = ['out string date-time', 'pages integer', 'tags.0 string'];

test.each([
  ['/loans', ['order string newest', 'skip integer 0']],
  [
    '/loans/:id',
    ['due string date', 'id string uuid', 'lines.0.copies integer', 'reader string email', 'term enum short long'],
  ],
  ['/export', ['kind csv pdf', 'token', 'year integer']],
  ['/shelves', ['rows integer', 'shelf', 'shelf.label', 'shelf.wood oak pine']],
  ['/bound', BOOK],
  ['/decoded', BOOK],
  ['/bookings', ['floor integer', 'quiet boolean', 'room.id integer', 'seats.0 integer', 'wing enum EAST WEST']],
])('the parameters of %s have their types, fields and literals', (path, expected) => {
  const described = at(path).parameters.map(({ name, type, format, values = [] }) =>
    [name, type, format, ...values].filter((part) => part !== undefined).join(' '),
  );
  expect(described.sort()).toEqual(expected);
});

test('a route says what its own code checks, and that it was spelled with a slash', () => {
  expect(at('/export').traits.sort()).toEqual(['checks_login', 'checks_owner']);
  expect([at('/added').traits, at('/replaced').traits]).toEqual([['only_inserts'], []]);
  expect(at('/other').traits).toEqual(['checks_login', 'checks_admin']);
  expect([at('/loans').trailing_slash, at('/export').trailing_slash]).toEqual([true, undefined]);
});
