import { useWindowVirtualizer } from '@tanstack/react-virtual';
import { memo, type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';
import type { FindingBrief } from '../../../src/contract/finding.ts';
import { FindingLine } from '../../components/finding-line.tsx';

const ROW_HEIGHT = 58;
/** Keeps a row that is scrolled to clear of the sticky head, and of a phone's navigation. */
const CLEARANCE = 110;

const Line = memo(FindingLine);

export interface Cursor {
  index: number;
  /** Whether to scroll to it and give it the focus; not for a click, which has done both. */
  reveal: boolean;
}

interface RowsProps {
  rows: FindingBrief[];
  cursor: Cursor;
  selected: Set<string>;
  onToggle(index: number, asRange: boolean): void;
  onFocus(index: number): void;
}

/** Only the rows in view exist in the page. */
export function FindingRows({ rows, cursor, selected, onToggle, onFocus }: RowsProps): ReactNode {
  const list = useRef<HTMLUListElement>(null);
  const [top, setTop] = useState(0);
  useLayoutEffect(() => setTop(Math.round((list.current?.getBoundingClientRect().top ?? 0) + scrollY)), []);
  const virtualizer = useWindowVirtualizer({
    count: rows.length,
    estimateSize: () => ROW_HEIGHT,
    overscan: 12,
    scrollMargin: top,
    useFlushSync: false,
  });
  const cursorId = rows[cursor.index]?.id;
  useEffect(() => {
    if (!cursor.reveal || cursorId === undefined) return;
    const row = list.current?.querySelector('.cursor');
    if (!document.activeElement?.matches('input[type=search], select'))
      row?.querySelector('a')?.focus({ preventScroll: true });
    // After the page's own scroll to its top, when coming back to the list.
    const frame = requestAnimationFrame(() => row?.scrollIntoView({ block: 'nearest' }));
    return () => cancelAnimationFrame(frame);
  }, [cursor, cursorId]);

  // The cursor's row is always drawn, so that it can hold the focus wherever the window is.
  const drawn = [...new Set([...virtualizer.getVirtualItems().map(({ index }) => index), cursor.index])].sort(
    (a, b) => a - b,
  );
  return (
    <ul ref={list} className="finding-rows" aria-label="Findings" style={{ height: rows.length * ROW_HEIGHT }}>
      {drawn.map((index) => {
        const finding = rows[index];
        return (
          finding && (
            <li
              key={finding.id}
              className={`${index === cursor.index ? 'cursor' : ''} ${selected.has(finding.id) ? 'selected' : ''}`}
              style={{ top: index * ROW_HEIGHT, height: ROW_HEIGHT, scrollMargin: CLEARANCE }}
              aria-posinset={index + 1}
              aria-setsize={rows.length}
              onFocus={() => index !== cursor.index && onFocus(index)}
            >
              <input
                type="checkbox"
                aria-label={`Select ${finding.title}`}
                checked={selected.has(finding.id)}
                onChange={({ nativeEvent }) => onToggle(index, (nativeEvent as MouseEvent).shiftKey)}
              />
              <Line finding={finding} />
            </li>
          )
        );
      })}
    </ul>
  );
}
