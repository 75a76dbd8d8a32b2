import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { TasukiError } from '@tasuki/run-contracts';
import * as z from 'zod';
import { CONFIG_PATH, suggest } from '@tasuki/run-options';
import { firstVersion, mapping, text } from '@tasuki/run-options/yaml';
import { invalid, readData } from './files.ts';

export const DEFAULT_WORKTREE_BASE = '../worktrees';

const repoSchema = mapping({
  name: text.pipe(z.string().regex(/^[a-z0-9-]+$/, 'must be lower-case letters, digits and hyphens')),
  path: text,
  integration_branch: text.optional(),
  setup: mapping({ install: z.boolean().default(true), build: z.boolean().default(true) }).prefault({}),
});
export type ProductRepository = z.infer<typeof repoSchema>;

const timeZone = text.refine((zone) => {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone: zone }));
  } catch {
    return false;
  }
}, 'must be a time zone such as Asia/Tokyo');

const optionalPath = z.string().trim().optional();

const projectSchema = z.object({
  base_path: optionalPath,
  schedule_path: text.default('schedule'),
  execution_path: text.default('execution'),
  members_path: optionalPath,
  catalog_path: optionalPath,
  roles_path: optionalPath,
  viewpoints_path: optionalPath,
  project_register_path: optionalPath,
  jobs_path: optionalPath,
  project_context: z.array(text).default(['prj-overview']),
  run: z
    .object({
      exec_defaults: optionalPath,
      agent_config: optionalPath,
      worktree_base: text.default(DEFAULT_WORKTREE_BASE),
      register_date_timezone: timeZone.optional(),
    })
    .prefault({}),
  repos: z.array(repoSchema).default([]),
});
type ProjectConfig = z.infer<typeof projectSchema>;

const configSchema = z.object({
  version: firstVersion,
  current_project: text.optional(),
  agent_members_path: z
    .string()
    .regex(/^\.specdojo\/(?!.*\.\.\/).+\.ya?ml$/, 'must be a YAML file below .specdojo/')
    .default('.specdojo/agent-members.yaml'),
  projects: z.record(z.string(), projectSchema),
});
type Config = z.infer<typeof configSchema>;

/** Where one project keeps its files. Every path is absolute. */
export interface Layout {
  id?: string;
  root: string;
  scheduleDir: string;
  executionDir: string;
  catalogDir?: string;
  registerDir?: string;
  jobsDir?: string;
  peopleFile?: string;
  agentsFile: string;
  rolesFile?: string;
  viewpointsFile?: string;
  execDefaultsFile: string;
  worktreeBase: string;
  timeZone: string;
  /** Ids of the documents that every plan cites. */
  context: readonly string[];
  repos: readonly ProductRepository[];
}

/** The project that the flag, the environment or the config names, in that order. */
export function chooseLayout(root: string, env: NodeJS.ProcessEnv, flag: string | undefined): Layout {
  const config = readConfig(root);
  const { SPECDOJO_SCHEDULE_PATH: schedule, SPECDOJO_EXECUTION_PATH: execution } = env;
  if (flag === undefined && (schedule || execution)) {
    if (!schedule || !execution)
      invalid('Specify both SPECDOJO_SCHEDULE_PATH and SPECDOJO_EXECUTION_PATH, or neither.');
    const paths = { scheduleDir: resolve(root, schedule), executionDir: resolve(root, execution) };
    const same = layoutsOf(root, config).find(({ executionDir }) => executionDir === paths.executionDir);
    return { ...(same ?? layoutOf(root, config, projectSchema.parse({}))), ...paths };
  }

  const ids = Object.keys(config.projects);
  const choices = {
    '--project': flag,
    SPECDOJO_PROJECT: env.SPECDOJO_PROJECT,
    current_project: config.current_project,
  };
  const [source, id = ids[0]] = Object.entries(choices).find(([, value]) => value) ?? [];
  const file = join(root, CONFIG_PATH);
  if (id === undefined) invalid('no project is declared', { file }, 'Add one under "projects".');
  const layout = layoutsOf(root, config).find((candidate) => candidate.id === id);
  if (layout) return checkRepos(layout, ids);
  throw new TasukiError('not_found', `Unknown ${source} value: ${id} (check ${file})`, {
    hint: suggest(id, ids),
  });
}

function readConfig(root: string): Config {
  return readData(join(root, CONFIG_PATH), configSchema).value;
}

function layoutsOf(root: string, config: Config): Layout[] {
  return Object.entries(config.projects).map(([id, project]) => ({ id, ...layoutOf(root, config, project) }));
}

function layoutOf(root: string, config: Config, project: ProjectConfig): Layout {
  const { run } = project;
  const base = resolve(root, project.base_path ?? '');
  const optional = (path: string | undefined): string | undefined => (path ? resolve(base, path) : undefined);
  return {
    root,
    scheduleDir: resolve(base, project.schedule_path),
    executionDir: resolve(base, project.execution_path),
    catalogDir: optional(project.catalog_path),
    registerDir: optional(project.project_register_path),
    jobsDir: optional(project.jobs_path),
    peopleFile: optional(project.members_path),
    agentsFile: resolve(root, config.agent_members_path),
    rolesFile: optional(project.roles_path),
    viewpointsFile: optional(project.viewpoints_path),
    execDefaultsFile: resolve(root, run.exec_defaults || run.agent_config || '.specdojo/exec-defaults.yaml'),
    worktreeBase: resolve(root, run.worktree_base),
    timeZone: run.register_date_timezone ?? 'UTC',
    context: project.project_context,
    repos: project.repos.map((repo) => ({ ...repo, path: resolve(root, repo.path) })),
  };
}

function checkRepos(layout: Layout, projectIds: string[]): Layout {
  const taken = new Set(['project', ...projectIds]);
  const problems: string[] = [];
  for (const { name, path } of layout.repos) {
    if (taken.has(name)) problems.push(`the name "${name}" is already in use`);
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) problems.push(`${path} is not a folder`);
    taken.add(name);
  }
  if (problems.length > 0) invalid(`repos: ${problems.join('; ')}`, { file: join(layout.root, CONFIG_PATH) });
  return layout;
}
