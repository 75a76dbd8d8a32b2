import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { git, tempFolder, withPrograms, writeFiles, type FileTree } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { newSite, serve } from '../test/site.ts';
import { SiteLimits } from './limits/site-limits.ts';

type Site = ReturnType<typeof newSite>;

function tarOf(files: FileTree): Buffer {
  const top = Object.keys(files)[0]?.split('/')[0] ?? '';
  return execFileSync('tar', ['-cz', top], { cwd: tempFolder(files) });
}

function zipOf(files: FileTree): Buffer {
  const cwd = tempFolder(files);
  const script =
    'import sys, zipfile\nwith zipfile.ZipFile("a.zip", "w") as z: [z.write(f) for f in sys.argv[1:]]';
  execFileSync('python3', ['-c', script, ...Object.keys(files)], { cwd });
  return readFileSync(join(cwd, 'a.zip'));
}

/** Gives its address. `pages` may be filled in once that is known. */
async function registry(pages: Record<string, string | Buffer>, token?: string): Promise<string> {
  const port = await serve(({ url = '', headers }, reply) => {
    const status = token && headers.authorization !== `Bearer ${token}` ? 401 : url in pages ? 200 : 404;
    reply.writeHead(status, { 'content-type': 'text/html' }).end(pages[url]);
  });
  return `http://127.0.0.1:${port}`;
}

async function expectOutput(site: Site, line: string, expected: string): Promise<void> {
  const { end, output } = await site.open()(line);
  expect({ end, output }).toEqual({
    end: { kind: 'exited', code: 0 },
    output: expect.stringContaining(expected),
  });
}

describe.runIf(process.platform === 'linux')('with no setting but the tool’s own', () => {
  test('npm ci installs from a mirror that wants the token in .npmrc', async (context) => {
    const site = newSite(context);
    const tarball = tarOf({
      'package/package.json': '{"name":"dep","version":"1.0.0"}',
      'package/index.js': 'exports.a = "from npm"',
    });
    const url = await registry({ '/dep/-/dep-1.0.0.tgz': tarball }, 'dummy');
    writeFiles(site.home, {
      '.npmrc': `registry=${url}/\n${url.slice(5)}/:_authToken=dummy\naudit=false\nupdate-notifier=false`,
    });
    const own = { dependencies: { dep: '1.0.0' } };
    const dep = { version: '1.0.0', resolved: `${url}/dep/-/dep-1.0.0.tgz` };
    writeFiles(site.own, {
      'package.json': JSON.stringify(own),
      'package-lock.json': JSON.stringify({
        lockfileVersion: 3,
        packages: { '': own, 'node_modules/dep': dep },
      }),
    });
    await expectOutput(site, `npm ci && node -p 'require("dep").a'`, 'from npm');
  });

  test('pnpm is pointed to the user’s store, which it can write, under the names of old and new versions', async (context) => {
    const site = newSite(context);
    writeFiles(site.checkout, { 'pnpm-lock.yaml': '' });
    const store = join(site.home, '.local/share/pnpm/store');
    const line =
      'touch "$pnpm_config_store_dir/a" && echo pnpm "$pnpm_config_store_dir" "$npm_config_store_dir"';
    await expectOutput(site, line, `pnpm ${store} ${store}`);
  });

  test('pip installs from the index in pip.conf into the folder, and the user’s own packages are still there', async (context) => {
    const site = newSite(context);
    site.env = withPrograms(site.env, ['python3', 'pip'], context);
    // A version manager's stand-in for Python needs the home that it was installed in.
    const python = execFileSync('python3', ['-c', 'import sys; print(sys.executable, end="")'], {
      encoding: 'utf8',
    });
    const wheel = zipOf({
      'dep.py': 'print("from pip")',
      'dep-1.0.dist-info/METADATA': 'Metadata-Version: 2.1\nName: dep\nVersion: 1.0\n',
      'dep-1.0.dist-info/WHEEL': 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
      'dep-1.0.dist-info/RECORD': '',
    });
    const name = 'dep-1.0-py3-none-any.whl';
    const url = await registry({ '/simple/dep/': `<a href="/${name}">${name}</a>`, [`/${name}`]: wheel });
    writeFiles(site.home, {
      '.config/pip/pip.conf': `[global]\nindex-url = ${url}/simple\ndisable-pip-version-check = true`,
    });
    const own = execFileSync(python, ['-m', 'site', '--user-site'], {
      env: site.env,
      encoding: 'utf8',
    }).trim();
    writeFiles(own, { 'mine.py': 'import dep' });
    git(site.own, 'init', '--quiet');
    // Debian's Python refuses this without the flag, in a sandbox or not.
    await expectOutput(
      site,
      `PIP_BREAK_SYSTEM_PACKAGES=1 ${python} -m pip install dep`,
      'Successfully installed',
    );
    await expectOutput(site, `${python} -m mine`, 'from pip');
    expect(git(site.own, 'status', '--porcelain')).toBe('?? a.txt');
  });

  test('cargo builds with a crate from the source in config.toml', async (context) => {
    const site = newSite(context, { RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), '.rustup') });
    site.env = withPrograms(site.env, ['cargo', 'rustc', 'cc', 'ld'], context);
    const manifest = (name: string): string =>
      `[package]\nname = "${name}"\nversion = "1.0.0"\nedition = "2021"\n`;
    const crate = tarOf({
      'some-1.0.0/Cargo.toml': manifest('some'),
      'some-1.0.0/src/lib.rs': 'pub const A: u8 = 1;',
    });
    const cksum = createHash('sha256').update(crate).digest('hex');
    const pages: Record<string, string | Buffer> = {
      '/so/me/some': JSON.stringify({ name: 'some', vers: '1.0.0', deps: [], features: {}, cksum }),
      '/crates/some/1.0.0/download': crate,
    };
    const url = await registry(pages);
    pages['/config.json'] = JSON.stringify({ dl: `${url}/crates` });
    const source = `[source.crates-io]\nreplace-with = "mirror"\n[source.mirror]\nregistry = "sparse+${url}/"`;
    writeFiles(site.home, { '.cargo/config.toml': source });
    writeFiles(site.own, {
      'Cargo.toml': `${manifest('own')}[dependencies]\nsome = "1"`,
      'src/lib.rs': 'pub use some::A;',
    });
    await expectOutput(site, 'cargo build', 'Compiling some v1.0.0');
  });

  test('go tests with a module from GOPROXY', async (context) => {
    const site = newSite(context);
    site.env = withPrograms(site.env, ['go', 'python3'], context);
    const [path, mod] = ['example.test/dep', 'module example.test/dep\n'];
    const url = await registry({
      [`/${path}/@v/v1.0.0.info`]: '{"Version":"v1.0.0"}',
      [`/${path}/@v/v1.0.0.mod`]: mod,
      [`/${path}/@v/v1.0.0.zip`]: zipOf({
        [`${path}@v1.0.0/go.mod`]: mod,
        [`${path}@v1.0.0/dep.go`]: 'package dep',
      }),
    });
    site.env = {
      ...site.env,
      GOPROXY: url,
      GOSUMDB: 'off',
      GOFLAGS: '-mod=mod -modcacherw',
      CGO_ENABLED: '0',
    };
    writeFiles(site.own, {
      'go.mod': `module own\ngo 1.19\nrequire ${path} v1.0.0\n`,
      'own.go': `package own\nimport _ "${path}"`,
    });
    // A package without tests is fetched and built all the same, and spares an empty cache the standard library.
    await expectOutput(site, 'go test -vet=off ./...', 'no test files');
  });
});

test('registries are read from the tools’ settings, and other addresses there are not', () => {
  const HOME = tempFolder({
    '.npmrc':
      '@acme:registry=https://${SCOPE}.test/npm/\r\n; registry=https://old.test\r\nproxy=http://proxy.test:8080',
    '.pip/pip.conf': '[global]\nextra-index-url =\n  https://user:word@pip.test:8443/simple',
    '.m2/settings.xml': '<settings xmlns="http://xml.test/1">\n<url>https://maven.test/all</url>',
  });
  const checkout = tempFolder({
    '.yarnrc.yml': 'npmRegistryServer: "https://yarn.test"',
    'pyproject.toml': 'Homepage = "https://home.test"\n[[tool.uv.index]]\nurl = "https://uv.test/simple"',
    'requirements.txt': 'git+https://git.test/a.git\n--index-url https://required.test',
  });
  const env = {
    HOME,
    SCOPE: 'scope',
    GOPROXY: 'https://go1.test,http://go2.test|direct',
    DATABASE_URL: 'https://db.test',
  };
  const { hosts, proxy } = new SiteLimits({ checkout, env, settings: {} }).registries;
  expect(hosts.filter((host) => host.includes('.test')).toSorted()).toEqual([
    'go1.test:443',
    'go2.test:80',
    'maven.test:443',
    'pip.test:8443',
    'required.test:443',
    'scope.test:443',
    'uv.test:443',
    'yarn.test:443',
  ]);
  expect(proxy).toBe('http://proxy.test:8080');
});
