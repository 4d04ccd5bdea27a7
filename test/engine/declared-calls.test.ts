import { expect, test } from 'vitest';
import { inputsOf, joinChains } from '../../src/chains/join.ts';
import { scanText } from './scan-text.ts';

const IMPORTS = `import org.springframework.cloud.openfeign.*;
import org.springframework.web.bind.annotation.*;
`;

const gateway = {
  'Stock.java': `${IMPORTS}
@FeignClient(name = "stock-service", url = "\${stock.url}", path = "/stock", fallback = NoStock.class)
interface Stock {
  @GetMapping("/{site}/items/{sku}") String item(@PathVariable("sku") String code, @PathVariable String site);
  @RequestMapping(value = "/search", method = RequestMethod.GET)
  String search(@RequestParam("q") String words, @RequestParam String sort, @RequestHeader("X-Note") String note);
  @PostMapping("/orders") String order(Order order);
}
class NoStock implements Stock {
  public String item(String code, String site) { return ""; }
  public String search(String words, String sort, String note) { return ""; }
  public String order(Order order) { return ""; }
}
class Order { public String item; public String note; }
class Shelf { String item(String code, String site) { return ""; } }`,
  'Front.java': `${IMPORTS}
@RestController class Front {
  private Stock stock;
  private Shelf shelf;
  @GetMapping("/item") void item(@RequestParam String x) { stock.item(x, "main"); }
  @GetMapping("/find") void find(@RequestParam String x) { stock.search(x, "name", ""); }
  @PostMapping("/relay") void relay(@RequestBody Order order) { stock.order(order); }
  @GetMapping("/build") void build(@RequestParam String x) { Order o = new Order(); o.item = x; stock.order(o); }
  @GetMapping("/other-segment") void site(@RequestParam String x) { stock.item("a", x); }
  @GetMapping("/other-parameter") void sort(@RequestParam String x) { stock.search("a", x, x); }
  @GetMapping("/other-field") void note(@RequestParam String x) { Order o = new Order(); o.note = x; stock.order(o); }
  @GetMapping("/other-class") void shelf(@RequestParam String x) { shelf.item(x, "main"); }
}`,
};

const service = {
  'app.js': `const app = require('express')();
const { exec } = require('child_process');
app.get('/stock/:site/items/:id', (req) => exec('item ' + req.params.id));
app.get('/stock/search', (req) => exec('search ' + req.query.q));
app.post('/stock/orders', (req) => exec('order ' + req.body.item));`,
};

test('a Feign call joins the service that it names, at the input that each argument fills', async () => {
  const [front, stock] = [inputsOf(await scanText(gateway)), inputsOf(await scanText(service))];
  const chains = joinChains([
    { repo: 'gateway', result: front },
    { repo: 'stock', result: stock },
    { repo: 'billing', result: stock },
  ]);
  expect(
    chains
      .map(({ hops, end }) => `${hops[0].finding.routes[0].path} > ${end.repo} ${end.finding.routes[0].path}`)
      .sort(),
  ).toEqual([
    '/build > stock /stock/orders',
    '/find > stock /stock/search',
    '/item > stock /stock/:site/items/:id',
    '/relay > stock /stock/orders',
  ]);
});
