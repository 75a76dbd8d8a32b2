import { main } from '@tasuki/run-command';
import manifest from '../package.json' with { type: 'json' };

// The bundle is CommonJS, which has no top-level await. A command that never settles must not look like a success.
process.exitCode = 1;
void main(process.argv.slice(2), manifest.version).then((code) => {
  process.exitCode = code;
});
