import type { ReactNode } from 'react';

/** Text in which what stands between backticks is code. Nothing else in it has a meaning. */
export function Prose({ text }: { text: string }): ReactNode {
  return text.split(/`([^`\n]+)`/).map((part, index) =>
    index % 2 === 1 ? (
      <code key={index} className="inline">
        {part}
      </code>
    ) : (
      part
    ),
  );
}
