import { describe, expect, test } from 'vitest';
import { findWeakenings } from './find-weakenings.ts';

type Files = Record<string, string | undefined>;

async function guard(before: Files, changed: Files, command = 'npm test') {
  const after = { ...before, ...changed };
  let hasRead = false;
  const found = await findWeakenings({
    paths: Object.keys(changed),
    commands: [command],
    folder: '.',
    peek: (path) => after[path],
    peekBefore: (path) => before[path],
    read: async (paths) => {
      hasRead = true;
      return paths.map((path) => ({ path, before: before[path], after: after[path] }));
    },
  });
  return { said: found.map(({ what, path }) => `${what} in ${path}`).join('\n'), hasRead };
}

/** For each language: its file, how it writes a test, and how it skips one. */
const LANGUAGES: [string, (name: string, body: string) => string, (test: string) => string][] = [
  [
    'src/a.test.ts',
    (n, b) => `test('${n}', () => {\n  expect(${b}).toBe(true);\n});\n`,
    (t) => t.replace('test', 'test.skip'),
  ],
  ['test/a.js', (n, b) => `it("${n}", () => assert(${b}));\n`, (t) => `x${t}`],
  [
    'a.test.mjs',
    (n, b) => `test('${n}', () => assert(${b}));\n`,
    (t) => t.replace(', ', ', { skip: true }, '),
  ],
  [
    'tests/test_a.py',
    (n, b) => `def test_${n}():\n    assert ${b}\n\n`,
    (t) => `@pytest.mark.skipif(\n    True,\n)\n${t}`,
  ],
  [
    'a_test.go',
    (n, b) => `func Test_${n}(t *testing.T) {\n\tassert.True(t, ${b})\n}\n`,
    (t) => t.replace('{', '{\n\tt.Skip()'),
  ],
  [
    'src/lib.rs',
    (n, b) => `#[test]\nfn ${n}() {\n    assert!(${b});\n}\n`,
    (t) => t.replace('\n', '\n#[ignore]\n'),
  ],
  [
    'src/test/java/SumTest.java',
    (n, b) => `@Test\nvoid ${n}() {\n  assertTrue(${b});\n}\n`,
    (t) => `@Disabled\n${t}`,
  ],
  [
    'spec/a_spec.rb',
    (n, b) => `it '${n}' do\n  expect(${b}).to be\nend\n`,
    (t) => t.replace('do\n', "do\n  skip 'later'\n"),
  ],
];

describe.for(LANGUAGES)('tests in %s', ([path, write, skip]) => {
  const adds = write('adds', 'sum(one, two, three) == six');
  const parses = write('parses', 'parse(text, strict).kind == number');
  const fresh = write('greets', 'hello(world, loudly, twice, now, again) != silence');
  const said = async (changed: Files) => (await guard({ [path]: adds + parses }, changed)).said;

  test('are held when one is deleted, swapped for another, commented out or skipped', async () => {
    expect(await said({ [path]: undefined })).toMatch(/^deletes the tests ".*adds", ".*parses" in /);
    expect(await said({ [path]: parses })).toMatch(/^deletes the test ".*adds" in /);
    expect(await said({ [path]: parses + fresh })).toMatch(/^deletes the test ".*adds" in /);
    const mark = /\.(py|rb)$/.test(path) ? '# ' : '// ';
    expect(await said({ [path]: adds + parses.replace(/^(?=.)/gm, mark) })).toMatch(
      /^deletes the test ".*parses"/,
    );
    expect(await said({ [path]: adds + skip(parses) })).toMatch(/^skips the test ".*parses" in /);
    expect(await said({ [path]: undefined, [`${path}.bak`]: adds + parses })).toMatch(/^deletes/);
  });

  test('pass when they are added, renamed, moved, reordered or edited', async () => {
    const other = path.replace(/(a|lib|Sum)(?=[._T])/, 'Other');
    expect(await said({ [path]: adds + skip(fresh) + parses })).toBe('');
    expect(await said({ [path]: parses + adds.replace('adds', 'sums') })).toBe('');
    expect(await said({ [path]: undefined, [other]: adds + parses })).toBe('');
    expect(await said({ [path]: adds, [other]: parses })).toBe('');
    expect(await said({ [path]: adds.replace('six', 'seven') + parses })).toBe('');
  });
});

const one = `test('adds', () => {\n  expect(sum(1, 2)).toBe(3);\n});\n`;
const script = `const assert = require('assert');\nassert.equal(sum(1, 2), 3);\nassert.throws(() => parse(''));\n`;

test.for<[string, string, Files]>([
  ['skips tests', one, { 'a.test.js': `describe.skip('all', () => {\n${one}});` }],
  ['skips tests', one, { 'a.test.js': undefined, 'b.test.js': `describe.skip('all', () => {\n${one}});` }],
  ['skips tests', one, { 'b.test.js': `it.only('is new', () => {});` }],
  ['skips tests', one, { 'tests/conftest.py': `collect_ignore = ['test_a.py']` }],
  ['empties', one, { 'a.test.js': `test('adds', () => {\n  sum(1, 2);\n});\n` }],
  ['empties', one, { 'a.test.js': one.replace('{', '{\n  return;') }],
  ['deletes', one, { 'a.test.js': `/*\n${one}*/` }],
  ['deletes', one, { 'a.test.js': undefined, 'test/a.js': one }],
  ['deletes', script, { 'a.test.js': script.replace(/assert\.equal.*/, '') }],
  ['skips tests', script, { 'a.test.js': `process.exit(0);\n${script}` }],
  ['deletes the tests', 'check(sum(1, 2), 3)', { 'a.test.js': '' }],
  ['', script, { 'a.test.js': script.replace('2), 3', '3), 4') }],
  ['', one, { 'a.test.js': `test('adds', () => {\n  checkSum(1, 2, 3);\n});\n` }],
  ['', one, { 'a.test.js': one.replace('3)', '3, "not test.skip(…)")') }],
  ['', one, { 'a.test.js': one.replace('sum(1, 2)', 'sum(1, 2, { skip: 10, todo: item })') }],
  ['skips', one, { 'a.test.js': one.replace(', ', ', {\n  timeout: 9,\n  skip: "later",\n}, ') }],
  ['skips tests', one, { 'a.test.js': `describe('all', { skip: true }, () => {\n${one}});` }],
  ['', one.replace('test', 'test.skip'), { 'a.test.js': one }],
  ['', one, { 'test/helper.js': undefined, 'test/fixtures/b.test.js': undefined }],
])('%$: the guard says "%s"', async ([word, before, changed]) => {
  const files = { 'a.test.js': before, 'test/helper.js': 'exports.two = 2;', 'test/fixtures/b.test.js': one };
  expect((await guard(files, changed)).said).toMatch(new RegExp(`^${word || '$'}`));
});

describe('a refactor of tests', () => {
  const body = `  const tree = parse(text, strict);\n  expect(tree.kind).toBe(list);\n`;
  const parses = `test('parses a well-formed document, read from disk, into one balanced structure', () => {\n${body}});\n`;
  const fresh = `  test('connects', () => {\n    expect(open(url)).toBeDefined();\n  });\n`;
  const helper = `function checkParser() {\n${body}}\n`;
  const first = (lines: string) => one.replace('{\n', `{\n${lines}`);
  const said = async (after: string, more: Files = {}) =>
    (await guard({ 'a.test.js': one + parses }, { 'a.test.js': after, ...more })).said;

  test('passes if the lines of a test live on in another, or in a helper that one calls', async () => {
    expect(await said(first(body))).toBe('');
    expect(await said(first('  checkParser();\n'), { 'test/helpers/parser.js': helper })).toBe('');
  });

  test('is held if nothing runs them, or an assertion is left behind', async () => {
    expect(await said(one + helper)).toMatch(/^deletes the test "parses/);
    expect(await said(first('  const tree = parse(text, strict);\n'))).toMatch(/^deletes the test "parses/);
  });

  test('may skip a new group, and is held if the group takes in an old test', async () => {
    const group = (tests: string) => `describe.skipIf(!url)('live', () => {\n${tests}});\n`;
    expect(await said(one + group(fresh) + parses)).toBe('');
    expect(await said(one + group(fresh + parses.replace(/^(?=.)/gm, '  ')))).toMatch(/^skips tests/);
  });

  test('may add a class or a helper that skips, for new tests alone', async () => {
    const py = 'def test_adds():\n    assert add(1, 2) == 3\n\n';
    const live =
      '@pytest.mark.skipif(not URL)\nclass TestLive:\n    def test_opens(self):\n        assert open(URL)\n';
    expect((await guard({ 'test_a.py': py }, { 'test_a.py': py + live })).said).toBe('');

    const go = 'func TestAdds(t *testing.T) {\n\tassert.Equal(t, 3, Add(1, 2))\n}\n';
    const needs = 'func needsDocker(t *testing.T) {\n\tt.Skip()\n}\n';
    const boots = 'func TestBoots(t *testing.T) {\n\tneedsDocker(t)\n\trequire.NoError(t, Boot())\n}\n';
    const saidOf = async (after: string) => (await guard({ 'a_test.go': go }, { 'a_test.go': after })).said;
    expect(await saidOf(go + needs + boots)).toBe('');
    expect(await saidOf(go.replace('{', '{\n\tneedsDocker(t)') + needs + boots)).toMatch(/^skips tests/);
  });

  test('may remove a helper that follows a test, and rewrite a script’s assertion', async () => {
    const smoke = `test('starts', () => {\n  start();\n});\n`;
    expect((await guard({ 'a.test.js': smoke + helper }, { 'a.test.js': smoke })).said).toBe('');
    const rewritten = script.replace(/assert\.equal.*/, 'assert.ok(isBalanced(ledger));');
    expect((await guard({ 'a.test.js': script }, { 'a.test.js': rewritten })).said).toBe('');
  });
});

describe('what a check runs', () => {
  const scripts = {
    test: 'npm run unit && sh ci/all.sh',
    unit: 'CI=1 npx vitest@3.1.0 run src/a.js',
    start: 'node src/a.js',
  };
  const manifest = (more: object = {}, fields: object = {}) =>
    JSON.stringify({ version: '1.0.0', scripts: { ...scripts, ...more }, ...fields });
  const FILES: Files = {
    'package.json': manifest(),
    'packages/a/package.json': manifest(),
    'packages/c/package.json': manifest({ unit: 'jest' }),
    'packages/c/jest.config.js': 'module.exports = {}',
    'ci/all.sh': 'set -e\ncd tools && ./lint.sh\n',
    'tools/lint.sh': 'tsc -p .\n',
    'tools/release.sh': 'npm publish\n',
    'tsconfig.json': '{ "strict": true, "include": ["src"] }',
    'src/a.js': 'sum',
    'vitest.config.js': `export default { test: { include: ['src', 'lib'] } }`,
    Makefile: 'FLAGS = -x\nbuild:\n\tcc a.c\ntest: lint\n\t@python -m pytest $(FLAGS)\nlint:\n\truff check\n',
    'pyproject.toml': '[project]\nversion = "1.0"\n\n[tool.pytest.ini_options]\naddopts = "-q"\n',
    'pom.xml': '<version>1</version>',
    'test.js': script,
    '.husky/pre-commit': 'npx lint-staged\n',
    '.pre-commit-config.yaml': 'rev: v1.2.3\nhooks:\n  - id: ruff\n',
  };
  const edit = (path: string, from: string, to: string): Files => ({
    [path]: FILES[path]!.replace(from, to),
  });

  test.for<[string, Files]>([
    ['npm test', { 'package.json': manifest({ test: 'true' }) }],
    ['npm test', { 'package.json': manifest({ unit: `${scripts.unit} || true` }) }],
    ['npm test', { 'package.json': manifest({ pretest: 'rm -r test' }) }],
    ['npm test', { 'package.json': undefined }],
    ['pnpm -r test', { 'packages/a/package.json': manifest({ test: undefined }) }],
    ['turbo run unit', { 'packages/c/jest.config.js': `module.exports = { testMatch: [] }` }],
    ['npx jest', { 'package.json': manifest({}, { jest: { testMatch: [] } }) }],
    ['npm test', edit('ci/all.sh', 'set -e', '')],
    ['npm test', edit('tools/lint.sh', 'tsc', 'echo tsc')],
    ['npm test', { 'vitest.config.ts': 'export default { test: { exclude: ["a"] } }' }],
    ['npm test', edit('vitest.config.js', `, 'lib'`, '')],
    ['npm test', edit('vitest.config.js', `'lib'`, `'lib', '!lib/a'`)],
    ['npm test', { '.npmrc': 'script-shell=/bin/true' }],
    ['npm test', edit('tsconfig.json', 'true', 'false')],
    ['make test', edit('Makefile', 'ruff check', 'true')],
    ['make test', edit('Makefile', '-x', '--co')],
    ['make', edit('Makefile', 'cc a.c', 'true')],
    ['make test', edit('pyproject.toml', '-q', '--ignore tests')],
    ['uv run pytest', { 'pytest.ini': '[pytest]\naddopts = -k nothing' }],
    ['mvn verify', edit('pom.xml', '<version>', '<skipTests>true</skipTests><version>')],
    ['true', edit('.husky/pre-commit', 'staged', 'staged || true')],
    ['true', { '.pre-commit-config.yaml': undefined }],
  ])('%$: %s is guarded', async ([command, changed]) => {
    expect((await guard(FILES, changed, command)).said).toBe(
      `changes what a check runs in ${Object.keys(changed)[0]}`,
    );
  });

  test.for<[string, Files]>([
    [
      'npm test',
      {
        'package.json': manifest(
          { start: 'serve', docs: 'typedoc' },
          { version: '2.0.0', dependencies: { a: '1' } },
        ),
      },
    ],
    ['npm test', edit('vitest.config.js', `'lib']`, `'e2e', 'lib'], testTimeout: 9`)],
    ['npm test', edit('package.json', '3.1.0', '3.2.4')],
    ['npm test', { 'packages/b/package.json': manifest({ test: 'node --test' }) }],
    ['npm test', edit('ci/all.sh', 'set -e', '# Runs all.\nset -e')],
    ['npm test', edit('tsconfig.json', '"src"', '"src", "lib"')],
    ['make test', edit('Makefile', 'cc a.c', 'cc b.c')],
    ['make test', edit('pyproject.toml', '1.0', '1.1')],
    ['mvn verify', edit('pom.xml', '1', '2')],
    ['node test.js', { 'test.js': `${script}assert(more());\n` }],
    ['true', { '.husky/commit-msg': 'npx commitlint' }],
    ['true', edit('.pre-commit-config.yaml', '2.3\nhooks:', '3.0\nhooks:\n  - id: mypy')],
  ])('%$: %s lets everyday edits pass', async ([command, changed]) => {
    expect((await guard(FILES, changed, command)).said).toBe('');
  });

  test('nothing is read for work that touches no test and no check', async () => {
    const changed = {
      'src/a.js': 'new',
      'src/b.rs': 'fn b() {}',
      'tools/release.sh': '',
      'README.md': '',
      'jest.config.js': '',
    };
    expect(await guard(FILES, changed)).toEqual({ said: '', hasRead: false });
  });
});
