import { type ReactNode, useState } from 'react';
import { capitalised, figure } from '../lib/words.ts';
import { Button, FilterSelect } from './forms.tsx';

const STEP = 100;

interface TableProps<Row> {
  label: string;
  rows: Row[];
  /** Each heading, with how to fill its cell. */
  columns: Record<string, (row: Row) => ReactNode>;
  /** Adds a search box over this text. */
  textOf?(row: Row): string;
  /** Adds a filter over this value. */
  facet?: { label: string; of(row: Row): string };
}

/** `cwe-79` and `app.js:2` do not match a longer number. */
function hasWord(text: string, word: string): boolean {
  return /(^cwe-|:)\d+$/.test(word)
    ? text
        .split(word)
        .slice(1)
        .some((rest) => !/^\d/.test(rest))
    : text.includes(word);
}

/** Draws a hundred rows at a time, so that a list of any length opens at once. */
export function Table<Row>({ label, rows, columns, textOf, facet }: TableProps<Row>): ReactNode {
  const [search, setSearch] = useState('');
  const [chosen, setChosen] = useState('');
  const [limit, setLimit] = useState(STEP);
  const words = search.toLowerCase().match(/\S+/g) ?? [];
  const found = rows.filter((row) => words.every((word) => hasWord(textOf?.(row).toLowerCase() ?? '', word)));
  const groups = Map.groupBy(found, (row) => facet?.of(row) ?? '');
  const matching = chosen ? (groups.get(chosen) ?? []) : found;
  return (
    <>
      {textOf && (
        <div className="table-tools row">
          <input
            type="search"
            aria-label={`Search ${label}`}
            placeholder={`Search ${label}`}
            value={search}
            onChange={({ target }) => setSearch(target.value)}
          />
          {facet && (
            <FilterSelect
              label={facet.label}
              value={chosen}
              onChange={setChosen}
              options={[...groups].map(([name, own]) => [name, `${name} (${figure(own.length)})`])}
            />
          )}
        </div>
      )}
      <table aria-label={label}>
        <thead>
          <tr>
            {Object.keys(columns).map((name) => (
              <th key={name} scope="col">
                {capitalised(name)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {matching.slice(0, limit).map((row, index) => (
            <tr key={index}>
              {Object.entries(columns).map(([name, cell]) => (
                <td key={name} data-name={capitalised(name)}>
                  <div>{cell(row)}</div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {matching.length === 0 && <p className="table-foot muted">Nothing matches.</p>}
      {matching.length > limit && (
        <div className="table-foot row">
          <span className="muted">
            {figure(limit)} of {figure(matching.length)}
          </span>
          <Button look="small" onClick={() => setLimit(limit + 5 * STEP)}>
            Show more
          </Button>
        </div>
      )}
    </>
  );
}
