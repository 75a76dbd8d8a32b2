import { main } from '@tasuki/run-command';
import manifest from '../package.json' with { type: 'json' };

process.exitCode = await main(process.argv.slice(2), manifest.version);
