import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import type { VerificationAttempt } from '../../../src/contract/pentest.ts';
import { request, url } from '../../api/client.ts';
import { DownloadButton } from '../../components/download-button.tsx';
import { Loaded } from '../../components/states.tsx';

interface ArtifactProps {
  path: string;
  name: string;
}

function Picture({ image }: { image: Blob }): ReactNode {
  const [address, setAddress] = useState<string>();
  useEffect(() => {
    const made = URL.createObjectURL(image);
    setAddress(made);
    return () => URL.revokeObjectURL(made);
  }, [image]);
  return (
    <figure className="stack tight">
      <img className="screenshot" src={address} alt="The page in the browser during the probe" />
      <figcaption>
        <small>The page during the probe</small>
      </figcaption>
    </figure>
  );
}

function Screenshot({ path }: ArtifactProps): ReactNode {
  const picture = useQuery({
    queryKey: [path],
    queryFn: async ({ signal }) => (await request(path, { signal })).blob(),
    staleTime: 'static',
  });
  return <Loaded query={picture}>{(image) => <Picture image={image} />}</Loaded>;
}

function CapturedText({ path }: ArtifactProps): ReactNode {
  const text = useQuery({
    queryKey: [path],
    queryFn: async ({ signal }) => (await request(path, { signal })).text(),
    staleTime: 'static',
  });
  return (
    <Loaded query={text}>
      {(content) => (
        <pre className="terminal" tabIndex={0}>
          {content || 'This file is empty.'}
        </pre>
      )}
    </Loaded>
  );
}

/** A captured page is only ever shown as its text. */
export function Artifacts({ attempt }: { attempt: VerificationAttempt }): ReactNode {
  const [shown, setShown] = useState<string>();
  const files = attempt.artifact_paths.map((stored): ArtifactProps => {
    const name = stored.split(/[\\/]/).pop() ?? '';
    return { name, path: url`/verification-attempts/${attempt.id}/artifacts/${name}` };
  });
  if (files.length === 0) return null;
  const open = files.find(({ name }) => name === shown);
  return (
    <>
      {files
        .filter(({ name }) => name.endsWith('.png'))
        .map((file) => (
          <Screenshot key={file.name} {...file} />
        ))}
      <div className="row tight">
        {files.map((file) =>
          /\.(png|zip)$/.test(file.name) ? (
            <DownloadButton key={file.name} small {...file}>
              {file.name}
            </DownloadButton>
          ) : (
            <button
              key={file.name}
              type="button"
              className="small"
              aria-pressed={file === open}
              onClick={() => setShown(file === open ? undefined : file.name)}
            >
              {file.name}
            </button>
          ),
        )}
      </div>
      {open && <CapturedText {...open} />}
    </>
  );
}
