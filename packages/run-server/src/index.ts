export { startServer, type RunServer, type ServerOptions } from './start-server.ts';
