import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { ApiError } from '../../api/client.ts';
import { linkProblem, signInWithToken } from '../../api/sign-in.ts';
import { Brand } from '../../components/brand.tsx';
import { Button, Form, TextField } from '../../components/forms.tsx';
import { Card, useTitle } from '../../components/page.tsx';
import { Notice } from '../../components/states.tsx';
import { useStore } from '../../lib/store.ts';

export function SignInPage(): ReactNode {
  useTitle('Sign in');
  const [pasted, setPasted] = useState('');
  const signIn = useMutation({ mutationFn: () => signInWithToken(pasted) });
  const fromLink = useStore(linkProblem);
  const isRefused = signIn.error instanceof ApiError && signIn.error.status === 401;
  const problem = isRefused ? 'That is not this daemon’s token.' : (signIn.error?.message ?? fromLink);
  return (
    <main className="solo narrow">
      <Brand />
      <Card>
        <h1>Sign in</h1>
        <p className="muted">
          Open the link that <code>assayer serve</code> printed. It works once; after that, use the token.
        </p>
        <Form onSubmit={signIn.mutate}>
          <TextField
            label="API token"
            type="password"
            code
            required
            value={pasted}
            onChange={setPasted}
            hint={
              <>
                It is in the file <code>auth_token</code>, whose path is printed under the link.
              </>
            }
          />
          {problem && <Notice tone="bad">{problem}</Notice>}
          <Button type="submit" look="primary" busy={signIn.isPending}>
            Sign in
          </Button>
        </Form>
      </Card>
    </main>
  );
}
