import { TasukiError, type ForgeKind } from '@tasuki/run-contracts';

/** Where a repository is on its forge. */
export interface ForgeAddress {
  /** The forge's web address, with no slash at its end and no credentials. */
  site: string;
  owner: string;
  repo: string;
  /** Absent if the host's name does not tell. */
  kind?: ForgeKind;
}

const KINDS: [RegExp, ForgeKind][] = [
  [/^github\.com$|\.ghe\.com$/, 'github'],
  [/^(codeberg\.org|gitea\.com)$/, 'gitea'],
];

/** Reads a git remote's URL. What the config says goes first. */
export function addressOf(remoteUrl: string, config: { url?: string; kind?: ForgeKind } = {}): ForgeAddress {
  const { origin, path } = splitRemote(remoteUrl);
  const folders = path
    .replace(/(\.git)?\/*$/, '')
    .split('/')
    .filter(Boolean);
  const [owner, repo] = folders.splice(-2);
  const found = origin && (/^https?:/.test(remoteUrl) ? [origin, ...folders].join('/') : origin);
  const site = config.url ? siteIn(config.url, `${owner}/${repo}`) : found;
  if (!owner || !repo || !site) {
    throw new TasukiError(
      'invalid_config',
      `the remote ${origin ?? ''}${path} names no repository on a forge`,
      {
        hint: 'Give the remote a URL such as https://HOST/OWNER/NAME.git, or set forge.url.',
      },
    );
  }
  const { hostname } = new URL(site);
  return { site, owner, repo, kind: config.kind ?? KINDS.find(([host]) => host.test(hostname))?.[1] };
}

export function apiRootOf({ site, kind }: Required<ForgeAddress>): string {
  if (kind === 'gitea') return `${site}/api/v1`;
  const { hostname } = new URL(site);
  return KINDS[0]?.[0].test(hostname) ? `https://api.${hostname}` : `${site}/api/v3`;
}

/** A remote that is reached over SSH is taken to have its pages on HTTPS. A folder has no origin. */
function splitRemote(remoteUrl: string): { origin?: string; path: string } {
  const asUrl = remoteUrl.includes('://') ? remoteUrl : remoteUrl.replace(/^([^/:]+):\/?/, 'ssh://$1/');
  if (!URL.canParse(asUrl)) return { path: remoteUrl.replace(/^.*@/, '') };
  const { protocol, origin, hostname, pathname: path } = new URL(asUrl);
  if (protocol === 'http:' || protocol === 'https:')
    return { origin: origin.replace('//www.github.com', '//github.com'), path };
  return hostname ? { origin: `https://${hostname.replace(/^ssh\.(?=github\.com$)/, '')}`, path } : { path };
}

/** People also paste the address of the API, or of the repository. */
function siteIn(url: string, repository: string): string {
  const { origin, pathname } = new URL(url);
  const path = pathname.replace(/(\/api\/v\d|\.git)?\/*$/, '');
  const folder = path.endsWith(`/${repository}`) ? path.slice(0, -repository.length - 1) : path;
  return origin.replace('//api.github.com', '//github.com') + folder;
}
