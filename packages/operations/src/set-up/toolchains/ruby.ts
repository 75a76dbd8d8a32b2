import type { Folder } from './folder.ts';
import { startOf, type Toolchain } from './toolchain.ts';

export function findRuby(top: Folder): Toolchain[] {
  return top.projects(/(?:^|\/)Gemfile$/).flatMap((folder) => {
    const tests = testsOf(folder).map((command) => ({ command }));
    if (tests.length === 0) return [];
    const steps = [
      ...(folder.has('Gemfile.lock') ? ['bundle config set --local frozen true'] : []),
      // The machine's own gems serve if they are all there. Otherwise they are left alone.
      '{ bundle check || { bundle config set --local path vendor/bundle && bundle install; }; }',
    ];
    const inputs = ['Gemfile', 'Gemfile.lock', '**/*.gemspec', '.ruby-version', 'vendor/cache'];
    const database = folder.read('config/database.yml');
    return {
      name: folder.has('bin/rails') ? 'rails' : 'ruby',
      folder,
      manifests: ['Gemfile', 'Gemfile.lock'],
      programs: ['bundle'],
      tests,
      setup: { steps, inputs },
      formatter: folder.has('.rubocop.yml') ? 'bundle exec rubocop --fix-layout' : undefined,
      sharesDatabase: hasDatabase(folder) && !/adapter: *sqlite/.test(database),
    };
  });
}

function testsOf(folder: Folder): string[] {
  const hasSpecs = folder.find(/^spec\/.*_spec\.rb$/).length > 0;
  const hasTests = folder.find(/^test\/.*\.rb$/).length > 0;
  if (!folder.has('bin/rails'))
    return [
      ...(hasSpecs && /rspec/.test(gemsOf(folder)) ? ['bundle exec rspec'] : []),
      ...((hasTests || (hasSpecs && !/rspec/.test(gemsOf(folder)))) && folder.has('Rakefile')
        ? ['bundle exec rake test']
        : []),
    ];

  const rails = `RAILS_ENV=test ${startOf(folder, 'bin/rails', 'ruby')}`;
  const prepare = hasDatabase(folder) ? `${rails} db:test:prepare && ` : '';
  return [
    ...(hasTests ? [`${rails} test`] : []),
    // `rails test` leaves these out.
    ...(folder.find(/^test\/system\/.*_test\.rb$/).length > 0 ? [`${rails} test:system`] : []),
    ...(hasSpecs ? ['bundle exec rspec'] : []),
  ].map((command) => prepare + command);
}

function gemsOf(folder: Folder): string {
  const names = ['Gemfile', 'Gemfile.lock', ...folder.find(/^[^/]+\.gemspec$/)];
  return names.map((name) => folder.read(name)).join('\n');
}

function hasDatabase(folder: Folder): boolean {
  return folder.has('db/schema.rb', 'db/structure.sql');
}
