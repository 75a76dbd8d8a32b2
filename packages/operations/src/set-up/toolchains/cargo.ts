import { posix } from 'node:path';
import { stringsOf, valueAt, type Folder } from './folder.ts';
import type { Toolchain } from './toolchain.ts';

export function findCargo(top: Folder): Toolchain[] {
  const crates = top.projects(/(?:^|\/)Cargo\.toml$/).map((folder) => ({
    folder,
    workspace: valueAt(folder.parse('Cargo.toml'), 'workspace'),
  }));
  // Cargo refuses a crate below a workspace that is neither a member nor excluded.
  const isMember = (crate: Folder): boolean =>
    crates.some(
      ({ folder, workspace }) =>
        workspace &&
        folder.holds(crate) &&
        !stringsOf(valueAt(workspace, 'exclude')).some((path) =>
          `${folder.to(crate)}/`.startsWith(posix.join(path, '/')),
        ),
    );
  return crates
    .filter(({ folder, workspace }) => workspace || !isMember(folder))
    .map(({ folder }) => ({
      name: 'cargo',
      folder,
      manifests: ['Cargo.toml', 'Cargo.lock'],
      programs: ['cargo'],
      // Without `--workspace`, a workspace with a root package tests no member.
      tests: [
        { command: `cargo test --workspace --no-fail-fast${folder.has('Cargo.lock') ? ' --locked' : ''}` },
      ],
      formatter: 'cargo fmt --all',
    }));
}
