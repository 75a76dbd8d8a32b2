import { expect, test } from 'vitest';
import { addressOf, apiRootOf } from './address.ts';

test.for([
  ['https://github.com/acme/shop', 'https://github.com', 'github'],
  ['git@github.com:acme/shop.git', 'https://github.com', 'github'],
  ['ssh://git@ssh.github.com:443/acme/shop.git', 'https://github.com', 'github'],
  ['https://me:secret@codeberg.org/acme/shop.git/', 'https://codeberg.org', 'gitea'],
  ['http://git.example.com:3000/code/acme/shop.git', 'http://git.example.com:3000/code', undefined],
  ['ssh://git@git.example.com:2222/acme/shop.git', 'https://git.example.com', undefined],
  ['https://github.com.example.com/acme/shop', 'https://github.com.example.com', undefined],
])('%s is on %s', ([remote = '', site, kind]) => {
  expect(addressOf(remote)).toEqual({ site, owner: 'acme', repo: 'shop', kind });
});

test.for(['https://git.example.com/', 'https://git.example.com/api/v1', 'https://git.example.com/acme/shop'])(
  'the config’s %s goes before the remote',
  (url) => {
    expect(addressOf('work:acme/shop.git', { url, kind: 'gitea' })).toMatchObject({
      site: 'https://git.example.com',
      kind: 'gitea',
    });
  },
);

test.for(['/srv/shop.git', 'https://me:secret@example.com/shop'])(
  '%s is refused, and no password is quoted',
  (remote) => {
    expect(() => addressOf(remote)).toThrow(/^the remote (?!.*secret).* names no repository on a forge$/);
  },
);

test.for([
  ['https://github.com', 'https://api.github.com'],
  ['https://acme.ghe.com', 'https://api.acme.ghe.com'],
  ['https://git.example.com', 'https://git.example.com/api/v3'],
])('the API of GitHub at %s is %s', ([site = '', root]) => {
  expect(apiRootOf({ site, kind: 'github', owner: 'acme', repo: 'shop' })).toBe(root);
});
