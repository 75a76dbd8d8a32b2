import type { Folder } from './folder.ts';
import { startOf, type Toolchain } from './toolchain.ts';

const GRADLE_FILES = ['settings.gradle', 'settings.gradle.kts', 'build.gradle', 'build.gradle.kts'];

/** A build that is kept for both tools is tested once, with Maven. */
export function findJvm(top: Folder): Toolchain[] {
  const builds = top.projects(/(?:^|\/)(?:pom\.xml|(?:settings|build)\.gradle(?:\.kts)?)$/);
  return builds
    .filter((folder) => !builds.some((other) => other.holds(folder)))
    .filter((folder) => folder.isTop || folder.find(/(?:^|\/)src\/\w*[tT]est\//).length > 0)
    .map((folder) => (folder.has('pom.xml') ? maven(folder) : gradle(folder)));
}

/** `verify` adds the integration tests. `install` would put a task's work where every other build finds it. */
function maven(folder: Folder): Toolchain {
  const { start, programs } = launcherOf(folder, 'mvn');
  return {
    name: 'maven',
    folder,
    manifests: ['pom.xml', 'mvnw'],
    programs,
    tests: [{ command: `${start} --batch-mode --fail-at-end verify` }],
    formatter: folder.read('pom.xml').includes('spotless')
      ? `${start} --batch-mode spotless:apply`
      : undefined,
  };
}

/** `check` runs every project's test suites. A daemon would serve one task's build with another's settings. */
function gradle(folder: Folder): Toolchain {
  const { start, programs } = launcherOf(folder, 'gradle');
  const hasSpotless = GRADLE_FILES.some((name) => folder.read(name).includes('spotless'));
  return {
    name: 'gradle',
    folder,
    manifests: [...GRADLE_FILES, 'gradlew'],
    programs,
    tests: [{ command: `${start} --no-daemon --continue check` }],
    formatter: hasSpotless ? `${start} --no-daemon spotlessApply` : undefined,
  };
}

/** A wrapper fetches its tool, and finds Java by itself. */
function launcherOf(folder: Folder, tool: string): { start: string; programs: string[] } {
  return folder.has(`${tool}w`)
    ? { start: startOf(folder, `${tool}w`, 'bash'), programs: [] }
    : { start: tool, programs: [tool] };
}
