import { ShieldIcon } from '@primer/octicons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { RunSummary } from '../../../src/contract/summary.ts';
import { url } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { OutcomeBadge } from '../../components/badges.tsx';
import { Bars } from '../../components/bars.tsx';
import { DownloadButton } from '../../components/download-button.tsx';
import { FindingLines } from '../../components/finding-line.tsx';
import { FindingsAsRead } from '../../components/findings-as-read.tsx';
import { Card, Facts, Stat } from '../../components/page.tsx';
import { Prose } from '../../components/prose.tsx';
import { Empty, Loaded, Notice } from '../../components/states.tsx';
import { Table } from '../../components/table.tsx';
import { inWords } from '../../lib/field-names.ts';
import { dollars, duration, figure, labelOf } from '../../lib/words.ts';
import { ChainLines } from '../chains/chains-page.tsx';
import { ReachCard } from './reach-card.tsx';

const SHOWN = 8;
const EXPORTS = { SARIF: 'findings.sarif', Markdown: 'summary.md', HTML: 'summary.html', Events: 'events.jsonl' };

function Repos({ repos }: Pick<RunSummary, 'repos'>): ReactNode {
  return (
    <Card title="Repos" flush>
      <Table
        label="repos"
        rows={repos}
        columns={{
          repo: ({ repo, ref, commit }) => (
            <>
              <b>{repo}</b>
              <small className="mono">
                {ref?.replace('refs/heads/', '')} {commit?.slice(0, 8)}
              </small>
            </>
          ),
          outcome: ({ outcome, message }) => (
            <>
              <OutcomeBadge outcome={outcome} />
              <small>{message && inWords(message)}</small>
            </>
          ),
          findings: ({ removed, by_severity, reading, suppressed, quarantined }) =>
            removed ? (
              <span className="muted">Deleted with the repo</span>
            ) : (
              <FindingsAsRead
                counts={by_severity}
                extent={reading?.extent}
                setAside={suppressed}
                quarantined={quarantined}
              />
            ),
          files: ({ reading }) =>
            reading?.extent !== 'nothing' && (
              <small>
                <Prose text={reading?.statement ?? ''} />
              </small>
            ),
          took: ({ elapsed_ms }) => elapsed_ms !== null && <span className="unbroken">{duration(elapsed_ms)}</span>,
        }}
      />
    </Card>
  );
}

function AiCost({ ai_cost: cost }: Pick<RunSummary, 'ai_cost'>): ReactNode {
  if (cost.calls === 0) return <p className="muted">This run called no model.</p>;
  return (
    <Facts
      facts={{
        Calls: figure(cost.calls),
        'Tokens in': figure(cost.tokens_in),
        'Tokens out': figure(cost.tokens_out),
        Spent: dollars(cost.spent_usd_micros),
      }}
    />
  );
}

function Summary({ summary }: { summary: RunSummary }): ReactNode {
  const { run_id, totals, headline, reading, notes, repos, top_findings, by_cap, chains } = summary;
  const findings = url`/findings?run_id=${run_id}`;
  const hasResult = repos.some((repo) => repo.n_diags !== null && !repo.removed);
  return (
    <>
      {summary.reach && <ReachCard reach={summary.reach} />}
      {hasResult && (
        <div className="stats">
          <Stat
            name="Findings"
            value={figure(totals.findings)}
            note={`${figure(totals.new)} seen for the first time`}
            to={findings}
          />
          <Stat
            name="Verified"
            tone="proved"
            value={figure(totals.verified)}
            note={summary.kind === 'Pentest' ? 'proved by this run' : 'by earlier pentests'}
            to={summary.kind === 'Pentest' ? url`/runs/${run_id}/tests` : `${findings}&status=Verified`}
          />
          <Stat name="Quarantined" value={figure(totals.quarantined)} note="low confidence" to="/quarantine" />
          <Stat
            name="Suppressed"
            value={figure(totals.suppressed)}
            note="dismissed or ignored"
            to={`${findings}&status=Closed`}
          />
        </div>
      )}
      {hasResult && notes.length > 0 && (
        <Notice>
          <ul>
            {notes.map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
        </Notice>
      )}
      {repos.length > 0 && <Repos repos={repos} />}
      {chains.length > 0 && (
        <Card title="Chains across repos" flush>
          <ChainLines chains={chains} />
        </Card>
      )}
      <div className="with-aside">
        <Card title="Most pressing" flush>
          {top_findings.length > 0 ? (
            <FindingLines findings={top_findings.slice(0, SHOWN)} />
          ) : (
            <Empty icon={ShieldIcon} title={headline}>
              {reading?.statement ?? 'Assayer read no code in this run.'}
            </Empty>
          )}
        </Card>
        <div className="stack">
          {by_cap.length > 0 && (
            <Card title="Commonest kinds">
              <Bars
                bars={by_cap
                  .slice(0, 6)
                  .map(({ cap, findings: value }) => ({ name: labelOf(cap), value, to: findings + url`&cap=${cap}` }))}
              />
            </Card>
          )}
          <Card title="Export">
            <div className="row">
              {Object.entries(EXPORTS).map(([name, file]) => (
                <DownloadButton key={name} small path={url`/runs/${run_id}/${file}`} name={`${run_id}-${file}`}>
                  {name}
                </DownloadButton>
              ))}
            </div>
          </Card>
          <Card
            title="AI cost"
            actions={summary.ai_cost.calls > 0 && <Link to={url`/runs/${run_id}/ai`}>See the calls</Link>}
          >
            <AiCost ai_cost={summary.ai_cost} />
          </Card>
        </div>
      </div>
    </>
  );
}

export function SummaryTab({ runId }: { runId: string }): ReactNode {
  return (
    <Loaded query={useApi<RunSummary>(url`/runs/${runId}/summary`)}>
      {(summary) => <Summary summary={summary} />}
    </Loaded>
  );
}
