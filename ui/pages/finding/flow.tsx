import { Fragment, type ReactNode } from 'react';
import type { Finding, FindingSource, FlowStep } from '../../../src/contract/finding.ts';
import { url } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { Card } from '../../components/page.tsx';
import { Prose } from '../../components/prose.tsx';
import { Spinner } from '../../components/states.tsx';
import { count } from '../../lib/words.ts';
import { type FlowLine, layOutFlow } from './flow-layout.ts';
import { piecesOf } from './highlight.ts';

const KINDS: Record<FlowStep['kind'], { name: string; tone: string }> = {
  source: { name: 'Source', tone: 'info' },
  step: { name: 'Step', tone: '' },
  call: { name: 'Call', tone: '' },
  return: { name: 'Return', tone: '' },
  sink: { name: 'Sink', tone: 'bad' },
};

/** Controls of direction could make code read otherwise than it runs. They keep their width, so columns hold. */
function visible(text: string): string {
  return text.replace(/[\u202a-\u202e\u2066-\u2069]/g, '\ufffd');
}

function CodeLine({ path, line: { line, text, steps } }: { path: string; line: FlowLine }): ReactNode {
  const marks = steps.map((step): [number, number] => [
    step.column - 1,
    step.end_line > line ? text.length : step.end_column - 1,
  ]);
  return (
    <div className={steps.length > 0 ? 'code-line hit' : 'code-line'}>
      <span>{line}</span>
      <code>
        {piecesOf(visible(text), path, marks).map(({ text: piece, type, isMarked }, index) => {
          const Tag = isMarked ? 'mark' : 'span';
          return (
            <Tag key={index} className={type ? `token-${type}` : undefined}>
              {piece}
            </Tag>
          );
        })}
      </code>
    </div>
  );
}

export function Flow({ finding, title }: { finding: Finding; title?: ReactNode }): ReactNode {
  const source = useApi<FindingSource>(url`/findings/${finding.id}/source`);
  const isFlow = finding.flow.length > 1;
  const flow: FlowStep[] =
    finding.flow.length > 0 ? finding.flow : [{ ...finding, kind: 'sink', message: finding.title, code: '' }];
  // A flaw found on the running app alone may have no place in the source.
  if (finding.flow.length === 0 && !source.data?.files.length) return null;
  const state = source.error
    ? `Only the flow’s own lines are shown. ${source.error.message}`
    : isFlow && count(flow.length, 'step');
  return (
    <Card
      title={title ?? (isFlow ? 'From source to sink' : 'In the source')}
      actions={
        <small className="row" aria-busy={source.isPending}>
          {source.isPending && <Spinner />}
          {state}
        </small>
      }
      flush
    >
      {layOutFlow(flow, source.data).map(({ path, lines }, block) => (
        <div key={block} className="flow-file">
          <p className="flow-path mono">{path}</p>
          <div className="code">
            {lines.map((line, index) => (
              <Fragment key={line.line}>
                {index > 0 && lines[index - 1]?.line !== line.line - 1 && <div className="code-gap" />}
                <CodeLine path={path} line={line} />
                {line.steps.map(({ number, kind, message }) => (
                  <p key={number} className={`flow-step ${KINDS[kind].tone}`}>
                    {isFlow && (
                      <b>
                        {number}. {KINDS[kind].name}
                      </b>
                    )}
                    <span>
                      <Prose text={message} />
                    </span>
                  </p>
                ))}
              </Fragment>
            ))}
          </div>
        </div>
      ))}
    </Card>
  );
}
