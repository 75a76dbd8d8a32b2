import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CompilerState, Extractor, ExtractorConfig, ExtractorLogLevel } from '@microsoft/api-extractor';
import { listFolder } from '@tasuki/run-system';

export const repository = fileURLToPath(new URL('../..', import.meta.url));

/** Every package that can be published. */
export const packageNames = readdirSync(join(repository, 'packages')).filter((name) => {
  const manifest = join(repository, 'packages', name, 'package.json');
  return existsSync(manifest) && !JSON.parse(readFileSync(manifest, 'utf8')).private;
});

/** Lays the packages out in `folder` as if they were built, without the members that are marked internal. */
export function declarePackages(folder: string): void {
  const flags = '--noEmit false --noCheck --declaration --emitDeclarationOnly --stripInternal --rootDir .';
  execFileSync(join(repository, 'node_modules/.bin/tsc'), [...flags.split(' '), '--outDir', folder], {
    cwd: repository,
    stdio: 'inherit',
  });
  mkdirSync(join(folder, 'node_modules/@tasuki'), { recursive: true });
  symlinkSync(join(repository, 'node_modules/@types'), join(folder, 'node_modules/@types'));
  for (const name of packageNames) {
    const [from, to] = [repository, folder].map((top) => join(top, 'packages', name));
    renameSync(join(to, 'src'), join(to, 'dist'));
    cpSync(join(from, 'package.json'), join(to, 'package.json'));
    symlinkSync(to, join(folder, 'node_modules/@tasuki', name));
    mkdirSync(join(to, 'node_modules'));
    for (const library of listFolder(join(from, 'node_modules')).filter((entry) => entry !== '@tasuki'))
      symlinkSync(join(from, 'node_modules', library), join(to, 'node_modules', library));
  }
}

/** By package: what its main entry exports, and every type of its own that those reach. */
export function reportPublicTypes(folder: string): Map<string, string> {
  const configs = packageNames.map((name) => configOf(join(folder, 'packages', name), name));
  const additionalEntryPoints = configs.map((config) => config.mainEntryPointFilePath);
  const compilerState = CompilerState.create(configs[0], { additionalEntryPoints });
  return new Map(
    packageNames.map((name, index) => {
      const config = configs[index];
      Extractor.invoke(config, { compilerState, localBuild: true, messageCallback: silence });
      const report = readFileSync(join(config.reportFolder, config.reportConfigs[0].fileName), 'utf8');
      const declarations = /^```ts\n([^]*)^```/m.exec(report)![1].replace(/^ *\/\/.*\n/gm, '');
      return [name, `// Written by "npm run api". Do not edit.\n\n${declarations.trim()}\n`];
    }),
  );
}

function configOf(projectFolder: string, name: string): ExtractorConfig {
  const mainEntryPointFilePath = join(projectFolder, 'dist/index.d.ts');
  const compilerOptions = { module: 'nodenext', strict: true, skipLibCheck: true, types: ['node'] };
  const quiet = { default: { logLevel: ExtractorLogLevel.None } };
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(projectFolder, 'package.json'),
    configObject: {
      projectFolder,
      mainEntryPointFilePath,
      newlineKind: 'lf',
      // The façade declares nothing itself.
      bundledPackages: name === 'exec-run' ? ['@tasuki/*'] : [],
      compiler: { overrideTsconfig: { compilerOptions, files: [mainEntryPointFilePath] } },
      apiReport: {
        enabled: true,
        includeForgottenExports: true,
        reportFolder: projectFolder,
        reportTempFolder: join(projectFolder, 'draft'),
      },
      messages: { extractorMessageReporting: quiet, tsdocMessageReporting: quiet },
    },
  });
}

function silence(message: { handled: boolean }): void {
  message.handled = true;
}
