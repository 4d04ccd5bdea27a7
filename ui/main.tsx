import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { BrowserRouter } from 'react-router';
import { queryClient } from './api/queries.ts';
import { signInFromLink } from './api/sign-in.ts';
import { App } from './shell/app.tsx';
import { applyTheme } from './shell/theme.ts';
import './styles/index.css';

applyTheme();
// A link pasted into a tab that is already open changes only the fragment.
addEventListener('hashchange', signInFromLink);
await signInFromLink();

createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    {/* Without transitions, a control whose value lives in the address answers at once. */}
    <BrowserRouter useTransitions={false}>
      <App />
    </BrowserRouter>
  </QueryClientProvider>,
);
