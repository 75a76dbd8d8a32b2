import { findCargo } from './cargo.ts';
import { Folder } from './folder.ts';
import { findGo } from './go.ts';
import { findJvm } from './jvm.ts';
import { findMake } from './make.ts';
import { findNode } from './node.ts';
import { findPython } from './python.ts';
import { findRuby } from './ruby.ts';
import type { Toolchain } from './toolchain.ts';

/** Reads the files that git does not ignore, and runs none of their tools. */
export async function findToolchains(checkout: string, env: NodeJS.ProcessEnv): Promise<Toolchain[]> {
  const top = await Folder.open(checkout, env);
  const found = [
    ...findNode(top),
    ...findCargo(top),
    ...findGo(top),
    ...findPython(top, { checkout, env }),
    ...findJvm(top),
    ...findRuby(top),
  ];
  return [...found, ...findMake(top, found)];
}
