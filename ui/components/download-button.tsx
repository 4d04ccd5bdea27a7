import { DownloadIcon } from '@primer/octicons-react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { download } from '../api/client.ts';
import { Button } from './forms.tsx';
import { toast } from './toast.tsx';

export function DownloadButton({
  path,
  name,
  small,
  children,
}: {
  path: string;
  name: string;
  small?: boolean;
  children: ReactNode;
}): ReactNode {
  const saving = useMutation({ mutationFn: () => download(path, name), onError: (error) => toast(error.message) });
  return (
    <Button
      look={small ? 'small' : undefined}
      icon={DownloadIcon}
      busy={saving.isPending}
      onClick={() => saving.mutate()}
    >
      {children}
    </Button>
  );
}
