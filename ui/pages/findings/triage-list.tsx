import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { useNavigate } from 'react-router';
import type { FindingBrief, TriageState } from '../../../src/contract/finding.ts';
import { url } from '../../api/client.ts';
import { Button } from '../../components/forms.tsx';
import { Spinner } from '../../components/states.tsx';
import { useShortcuts } from '../../lib/shortcuts.ts';
import { figure } from '../../lib/words.ts';
import { lastList, lastPlace } from './briefs.ts';
import { type Cursor, FindingRows } from './finding-rows.tsx';
import { TRIAGE_ACTIONS, useTriage } from './triage.ts';

interface ListProps {
  rows: FindingBrief[];
  /** The filters. When they change, the cursor and the selection start afresh. */
  search: string;
  /** Shown above the rows while none is selected. */
  head: ReactNode;
  empty: ReactNode;
}

export function TriageList({ rows, search, head, empty }: ListProps): ReactNode {
  const navigate = useNavigate();
  const triage = useTriage();
  const [selected, setSelected] = useState(new Set<string>());
  const [reason, setReason] = useState('');
  const [wanted, setCursor] = useState<Cursor>({ index: -1, reveal: false });
  // The place to return to may be on a page of the list that is still to come.
  const [soughtId, setSoughtId] = useState(() => (lastList.get().search === search ? lastPlace.get() : null));
  const soughtAt = useMemo(() => (soughtId ? rows.findIndex(({ id }) => id === soughtId) : -1), [rows, soughtId]);
  if (soughtAt >= 0) {
    setSoughtId(null);
    if (wanted.index < 0) setCursor({ index: soughtAt, reveal: true });
  }
  const [shownSearch, setShownSearch] = useState(search);
  if (search !== shownSearch) {
    setShownSearch(search);
    setSoughtId(null);
    setSelected(new Set());
    setCursor({ index: -1, reveal: false });
  }
  const cursor = useMemo(() => ({ ...wanted, index: Math.min(wanted.index, rows.length - 1) }), [wanted, rows.length]);
  const current = rows[cursor.index];
  const chosen = useMemo(() => (selected.size > 0 ? rows.filter(({ id }) => selected.has(id)) : []), [rows, selected]);
  const anchor = useRef(0);
  useEffect(() => lastPlace.set(current?.id ?? null), [current]);

  const moveTo = (index: number): void => setCursor({ index: Math.max(0, index), reveal: true });
  const selectAll = (all: boolean): void => setSelected(new Set(all ? rows.map(({ id }) => id) : []));
  const toggle = (index: number, asRange: boolean): void => {
    const from = asRange ? anchor.current : index;
    const range = new Set(rows.slice(Math.min(from, index), Math.max(from, index) + 1).map(({ id }) => id));
    const isOn = selected.has(rows[index]?.id ?? '');
    setSelected(new Set(isOn ? [...selected].filter((id) => !range.has(id)) : [...selected, ...range]));
    anchor.current = index;
  };
  const onSuccess = (): void => {
    selectAll(false);
    setReason('');
  };
  const mark = (state: TriageState): void => {
    const findings = chosen.length > 0 ? chosen : current ? [current] : [];
    if (findings.length > 0 && !triage.isPending)
      triage.mutate({ findings, state, note: (chosen.length > 0 && reason.trim()) || undefined }, { onSuccess });
  };
  useShortcuts({
    j: () => moveTo(cursor.index + 1),
    k: () => moveTo(cursor.index - 1),
    Home: () => moveTo(0),
    End: () => moveTo(rows.length - 1),
    o: () => current && navigate(url`/findings/${current.id}`),
    x: () => current && toggle(cursor.index, false),
    '*': () => selectAll(true),
    Escape: () => selectAll(false),
    ...Object.fromEntries(
      TRIAGE_ACTIONS.map(({ key, state }) => [key, (event: KeyboardEvent) => event.repeat || mark(state)]),
    ),
  });

  return (
    <>
      <div className="list-head">
        <input
          type="checkbox"
          aria-label="Select all that match"
          disabled={rows.length === 0}
          checked={chosen.length > 0}
          ref={(box) => {
            if (box) box.indeterminate = chosen.length > 0 && chosen.length < rows.length;
          }}
          onChange={() => selectAll(chosen.length === 0)}
        />
        {chosen.length === 0 ? (
          head
        ) : (
          <>
            <b>{figure(chosen.length)} selected</b>
            <input
              className="reason"
              aria-label="Reason"
              placeholder="Reason (optional)"
              value={reason}
              onChange={({ target }) => setReason(target.value)}
              onKeyDown={({ key, currentTarget }) => (key === 'Enter' || key === 'Escape') && currentTarget.blur()}
            />
            <div className="row tight">
              {triage.isPending && <Spinner />}
              {TRIAGE_ACTIONS.map(({ state, key, name }) => (
                <Button key={state} look="small" busy={false} onClick={() => mark(state)}>
                  {name}
                  <kbd aria-hidden>{key}</kbd>
                </Button>
              ))}
            </div>
          </>
        )}
      </div>
      {rows.length === 0 ? (
        empty
      ) : (
        <FindingRows
          rows={rows}
          cursor={cursor}
          selected={selected}
          onToggle={toggle}
          onFocus={(index) => setCursor({ index, reveal: false })}
        />
      )}
    </>
  );
}
