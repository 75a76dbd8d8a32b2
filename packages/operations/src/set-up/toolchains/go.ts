import { posix } from 'node:path';
import type { Folder } from './folder.ts';
import type { Toolchain } from './toolchain.ts';

/** `./...` stops at the edge of a module, and the pattern `work` needs Go 1.25. */
const TEST_WORKSPACE = `go list -m -f '"{{.Dir}}/..."' | xargs go test`;

export function findGo(top: Folder): Toolchain[] {
  const workspaces = top.projects(/(?:^|\/)go\.work$/);
  const used = new Set(workspaces.flatMap(modulesOf));
  const modules = top
    .projects(/(?:^|\/)go\.mod$/)
    .filter((folder) => !used.has(folder.path) && (folder.isTop || folder.find(/_test\.go$/).length > 0));
  // Go refuses a module below a workspace that does not use it.
  const isStray = (folder: Folder): boolean =>
    workspaces.some((other) => other.holds(folder) || other.path === folder.path);
  return [
    ...workspaces.map((folder) => toolchainOf(folder, TEST_WORKSPACE)),
    ...modules.map((folder) => toolchainOf(folder, `${isStray(folder) ? 'GOWORK=off ' : ''}go test ./...`)),
  ];
}

function modulesOf(workspace: Folder): string[] {
  const text = workspace.read('go.work').replace(/\/\/.*/g, '');
  return [...text.matchAll(/^\s*use\s*(?:\(([^)]*)\)|(.*))/gm)]
    .flatMap(([, several, one]) => (several ?? one)?.match(/"[^"]*"|\S+/g) ?? [])
    .map((path) => posix.join(workspace.path, path.replace(/^"|\/?"$|\/$/g, '')));
}

function toolchainOf(folder: Folder, command: string): Toolchain {
  const manifests = ['go.work', 'go.mod', 'go.sum'];
  return { name: 'go', folder, manifests, programs: ['go'], tests: [{ command }], formatter: 'gofmt -w .' };
}
