import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { ImportCheck, ImportReply } from '../../../src/contract/import.ts';
import type { Repo } from '../../../src/contract/repo.ts';
import { post, url } from '../../api/client.ts';
import { useChange } from '../../api/queries.ts';
import { Dialog } from '../../components/dialog.tsx';
import { Button, CheckField, FileField, Form, SelectField, TextField } from '../../components/forms.tsx';
import { Facts } from '../../components/page.tsx';
import { Notice, Problem } from '../../components/states.tsx';
import { inWords } from '../../lib/field-names.ts';
import { count, figure } from '../../lib/words.ts';
import { RunsAhead } from '../run/runs-ahead.tsx';
import { UndoImport } from './undo-import.tsx';

/** The daemon's own limit. It hangs up on a larger upload, which a browser shows as no answer at all. */
const MAX_REPORT_MIB = 64;

const FORMATS = {
  '': 'Tell from the file',
  sarif: 'SARIF',
  semgrep: 'Semgrep',
  zap: 'ZAP',
  nuclei: 'Nuclei',
  trivy: 'Trivy',
  'osv-scanner': 'OSV-Scanner',
};

function Imported({ reply, onUndone }: { reply: ImportReply; onUndone(): void }): ReactNode {
  const ifAny = (value: number): string | false => value > 0 && figure(value);
  return (
    <>
      {reply.repeated ? (
        <Notice>This report was imported before, so nothing changed.</Notice>
      ) : (
        <>
          <Notice tone="good">
            Read {count(reply.results, 'result')} from {reply.tools.join(', ') || reply.format}.
          </Notice>
          <Facts
            facts={{
              New: figure(reply.new),
              'Joined another tool’s': ifAny(reply.merged),
              'Already known': ifAny(reply.known),
              Repeats: ifAny(reply.duplicates),
              'No flaw': ifAny(reply.skipped),
              Reopened: ifAny(reply.reopened),
              Closed: ifAny(reply.closed),
              Suppressed: ifAny(reply.suppressed),
              'In quarantine': ifAny(reply.quarantined),
            }}
          />
        </>
      )}
      {reply.warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {inWords(warning)}
        </Notice>
      ))}
      <div className="row end">
        {!reply.repeated && <UndoImport runId={reply.run_id} onDone={onUndone} />}
        <Link className="button primary" to={url`/findings?run_id=${reply.run_id}`}>
          See its findings
        </Link>
      </div>
    </>
  );
}

export function ImportDialog({
  projectId,
  repos,
  onClose,
}: {
  projectId: string;
  repos: Repo[];
  onClose(): void;
}): ReactNode {
  const [file, setFile] = useState<File>();
  const [repo, setRepo] = useState((repos.length === 1 && repos[0]?.name) || '');
  const [root, setRoot] = useState('');
  const [format, setFormat] = useState<keyof typeof FORMATS>('');
  const [category, setCategory] = useState('');
  const [isPartial, setIsPartial] = useState(false);
  const given = Object.entries({ repo, partial: String(isPartial), category, root, format }).filter(
    ([, value]) => value,
  );
  const query = String(new URLSearchParams(given));
  const [checked, setChecked] = useState<ImportCheck & { file?: File; query: string }>();
  const warnings = checked && checked.file === file && checked.query === query ? checked.warnings : undefined;
  const upload = useChange(async () => {
    if ((file?.size ?? 0) > MAX_REPORT_MIB * 2 ** 20) throw new Error(`A report may be at most ${MAX_REPORT_MIB} MiB.`);
    const path = url`/projects/${projectId}/imports`;
    const check = warnings ? undefined : await post<ImportCheck>(`${path}/check?${query}`, file);
    if (check?.warnings.length) return void setChecked({ ...check, file, query });
    return post<ImportReply>(`${path}?${query}`, file);
  });
  return (
    <Dialog title="Import a report" onClose={onClose}>
      {upload.data ? (
        <Imported reply={upload.data} onUndone={onClose} />
      ) : (
        <Form onSubmit={upload.mutate}>
          <FileField
            label="Report"
            hint="SARIF, or the JSON of Semgrep, ZAP, Nuclei, Trivy or OSV-Scanner."
            onChange={setFile}
          />
          {repos.length > 1 && (
            <SelectField<string>
              label="Repo"
              required
              options={{
                '': 'Choose the repo that the tool scanned',
                ...Object.fromEntries(repos.map(({ name }) => [name, name])),
              }}
              value={repo}
              onChange={setRepo}
            />
          )}
          <TextField
            label="Category (optional)"
            hint="Keeps apart the reports of one tool that cover different things."
            value={category}
            onChange={setCategory}
          />
          <CheckField
            label="The tool looked at only a part"
            hint="Otherwise, what its last report had and this one lacks is closed."
            value={isPartial}
            onChange={setIsPartial}
          />
          <details>
            <summary>More options</summary>
            <div className="columns">
              <TextField
                label="Root (optional)"
                code
                hint="The folder that was the repo’s root where the tool ran."
                value={root}
                onChange={setRoot}
              />
              <SelectField label="Format" options={FORMATS} value={format} onChange={setFormat} />
            </div>
          </details>
          {warnings?.map((warning) => (
            <Notice key={warning} tone="warn">
              {inWords(warning)}
            </Notice>
          ))}
          {upload.isPending && (
            <Notice>
              <RunsAhead projectId={projectId} before={upload.submittedAt} otherwise="Reading the report…" />
            </Notice>
          )}
          <Problem of={upload} />
          <div className="row end">
            <Button type="submit" look="primary" busy={upload.isPending}>
              {warnings ? 'Import it anyway' : 'Import'}
            </Button>
          </div>
        </Form>
      )}
    </Dialog>
  );
}
