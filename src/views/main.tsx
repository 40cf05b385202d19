import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { openFirstRun } from '../app/commands/open';
import { App } from './app';
import '@fontsource-variable/inter/wght.css';
import 'katex/dist/katex.min.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/page.css';
import './styles/tree.css';
import './styles/tally.css';
import './styles/rollouts.css';
import './styles/inspector.css';
import './styles/code.css';
import './styles/dialogs.css';
import './styles/check.css';
import './styles/models.css';

void openFirstRun();

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);

if (import.meta.env.PROD && 'serviceWorker' in navigator) {
  // Where it is refused, as in some private windows, the page still works online.
  navigator.serviceWorker.register('service-worker.js').catch(() => undefined);
}
