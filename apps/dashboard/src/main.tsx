import { render } from 'preact';
import { App } from './app.tsx';
import { adoptToken } from './server.ts';

adoptToken();
// A restarted server's address differs only after the `#`, so opening it does not load the page again.
addEventListener('hashchange', () => adoptToken() && location.reload());
render(<App />, document.body);
