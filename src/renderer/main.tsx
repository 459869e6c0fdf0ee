import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import './styles/base.css';
import './styles/controls.css';
import './styles/forms.css';
import './styles/layout.css';
import './styles/chips.css';
import './styles/charts.css';
import { App } from './app/App';
import { queryClient, setPreferences } from './common/service';
import { currentLanguage, startTranslation } from './locales';

await startTranslation();
void setPreferences({ language: currentLanguage() });

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);
