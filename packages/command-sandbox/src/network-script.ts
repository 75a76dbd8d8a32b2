import { shellWord } from '@tasuki/run-system';
import { loopbackPortOf } from './limits/hosts.ts';

/** Where the library's proxy is, inside a sandbox on Linux. */
const PROXY_PORT = 3128;

/** Lines of shell for the start of a sandboxed command, which let its programs find `hosts`. */
export function networkScript(hosts: readonly string[], socatPath = 'socat'): string {
  // On macOS a command shares the machine's loopback.
  const ports = process.platform === 'linux' ? hosts.flatMap((host) => loopbackPortOf(host) ?? []) : [];
  return [
    // The library would have private addresses, where many mirrors are, bypass the only way out.
    'export NO_PROXY=localhost,127.0.0.1,::1 no_proxy=localhost,127.0.0.1,::1',
    // These beat a proxy in .npmrc, which only the sandbox's proxy can reach.
    'export npm_config_proxy="$HTTP_PROXY" npm_config_https_proxy="$HTTP_PROXY" npm_config_noproxy="$NO_PROXY"',
    ...[...new Set(ports)].map(
      (port) => `/bin/sh -c ${shellWord(forward(port, socatPath))} >/dev/null 2>&1 </dev/null`,
    ),
  ].join('\n');
}

/** Leads a port of the sandbox's loopback to the machine's. Database clients know no proxy, and others use none for loopback. */
function forward(port: number, socatPath: string): string {
  const target = `"PROXY:127.0.0.1:localhost:${port},proxyport=${PROXY_PORT},proxyauth=\${login%@*}"`;
  const relay = (listen: string): string =>
    `${shellWord(socatPath)} ${listen},fork,reuseaddr,backlog=4096 ${target}`;
  const listening = `*:${port.toString(16).toUpperCase().padStart(4, '0')}\\ *:0000\\ 0A\\ *`;
  return `login=\${HTTP_PROXY#*//}
    { ${relay(`TCP6-LISTEN:${port},ipv6only=0`)} || exec ${relay(`TCP4-LISTEN:${port}`)}; } &
    while kill -0 $!; do
      for table in /proc/net/tcp6 /proc/net/tcp; do
        while read -r line; do case $line in ${listening}) exit ;; esac; done <$table
      done
    done`;
}
