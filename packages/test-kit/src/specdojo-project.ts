import { join } from 'node:path';
import { commitAll, tempFolder, tempRepository, writeFiles, type FileTree } from './folders.ts';

export interface SpecDojoSample {
  /** Deliverables, each with those that it depends on. `faq` is `docs/faq.md` and task `T-WEB-faq-010`. */
  documents?: Record<string, string[]>;
  /** Merged into the one phase of the strategy. */
  phase?: object;
  /** Shell code for the agents `solo` and `maker`, run after they have done their work. */
  agent?: string;
  /** Shell code for `scribe`, run before it answers. */
  reporter?: string;
  execDefaults?: object;
  /** Merged into the project's entry in the config. */
  project?: object;
  /** Added last, so they may replace any other file. */
  files?: FileTree;
}

/** `solo` works alone and fills its result. `maker` and `scribe` are a pipeline's executor and reporter. */
export const specDojoAgent = ({ agent = '', reporter = '' }: SpecDojoSample): string => String.raw`#!/bin/sh
name=$1 prompt=$(cat)
field() { printf '%s\n' "$prompt" | sed -n "s/^ *$1: //p" | head -n 1; }
task=$(field task_id)
[ -z "$AGENT_LOG" ] || echo "$name $task" >>"$AGENT_LOG"
if [ "$name" = scribe ]; then
  ${reporter}
  case $(field mode) in
    review) echo '{"schema_version":1,"mode":"review","grade_check":"Read.","rationale":["Sound."],"improvements":[],"approach":"Read it.","verdict":"complete"}' ;;
    *) echo '{"schema_version":1,"mode":"edit","summary":["Wrote it."],"changed_files":[],"handoff":[],"approach":"As planned."}' ;;
  esac
  exit
fi
document=$(printf '%s\n' "$prompt" | grep -o 'docs/[a-z-]*\.md' | head -n 1)
[ -n "$document" ] || document=docs/$task.md
[ "$(field mode)" = review ] || echo "Written by $name for $task." >>"$document"
result=$(printf '%s\n' "$prompt" | grep -o 'execution/exec/results/[A-Za-z0-9._-]*\.md' | head -n 1)
if [ "$name" = solo ] && [ -f "$result" ]; then
  filled=$(sed 's/verdict: _TODO_.*/verdict: complete/; s/_TODO_.*/Done./' "$result")
  printf '%s\n' "$filled" >"$result"
fi
${agent}
`;

/**
 * A committed SpecDojo project `shop`, with the folders `schedule`, `execution`, `catalog`, `jobs` and
 * `controls/project-register`, the person `kim` and three fake agents. With `AGENT_LOG` in the
 * environment, each agent adds a line `NAME TASK` to that file. Gives the root.
 */
export function specDojoProject(sample: SpecDojoSample = {}): string {
  const outside = tempFolder({ 'agent.sh': specDojoAgent(sample) });
  const documents = Object.entries(sample.documents ?? { faq: [] });
  const root = tempRepository({
    '.gitignore': 'generated/\n.locks/\n.specdojo/doc-index.json\n',
    ...settingsFiles(sample, outside),
    ...scheduleFiles(documents, sample.phase),
    ...Object.fromEntries(
      documents.map(([id]) => [
        `docs/${id}.md`,
        `---\nspecdojo:\n  id: shop:${id}\n  status: draft\n---\n\n# ${id}\n`,
      ]),
    ),
  });
  if (sample.files) {
    writeFiles(root, sample.files);
    commitAll(root, 'Add files');
  }
  return root;
}

function settingsFiles({ project, execDefaults }: SpecDojoSample, outside: string): FileTree {
  const agent = {
    type: 'agent',
    roles: [],
    provider: 'custom',
    capabilities: [],
    proficiency: 'normal',
    priority: 1,
  };
  const shop = {
    catalog_path: 'catalog',
    members_path: 'pm-members.yaml',
    project_register_path: 'controls/project-register',
    jobs_path: 'jobs',
    run: { worktree_base: join(outside, 'worktrees') },
    ...project,
  };
  return asJson({
    '.specdojo/specdojo.config.json': { version: 1, current_project: 'shop', projects: { shop } },
    '.specdojo/exec-defaults.yaml': {
      providers: { custom: { command_template: `sh '${outside}/agent.sh' {nickname}` } },
      ...execDefaults,
    },
    '.specdojo/agent-members.yaml': {
      version: 1,
      members: [
        { ...agent, nickname: 'solo' },
        { ...agent, nickname: 'maker', stage_role: 'executor' },
        { ...agent, nickname: 'scribe', stage_role: 'reporter', mode: 'report' },
      ],
    },
    'pm-members.yaml': { version: 1, members: [{ nickname: 'kim', type: 'human', roles: ['DEV'] }] },
  });
}

function scheduleFiles(documents: [string, string[]][], phase: object | undefined): FileTree {
  const work = { name: 'Write', duration_days: 1 };
  const deliverables = documents.map(([id, needs]) => ({
    local_id: id,
    name: id,
    kind: 'work',
    path: `${id}.md`,
    depends_on: needs,
  }));
  // The track comes after the strategy, or it would count as out of date.
  return asJson({
    'catalog/dct-web.yaml': { id: 'shop:dct-web', base_path: '/docs', groups: [{ deliverables }] },
    'schedule/sch-strategy-web.yaml': {
      kind: 'strategy',
      track: 'web',
      scope: { catalogs: [{ id: 'shop:dct-web', path: '/catalog/dct-web.yaml' }], include_kinds: ['work'] },
      phase_sets: { main: [{ ...work, id: 'write', task_suffix: '010', ...phase }] },
      owner_rules: [{ local_ids: documents.map(([id]) => id), owner: 'DEV' }],
    },
    'schedule/sch-track-web.yaml': {
      kind: 'track',
      track: 'web',
      tasks: documents.map(([id, needs]) => ({
        ...work,
        local_id: id,
        phase_suffix: '010',
        phase_set: 'main',
        phase_id: 'write',
        depends_on: needs.map((need) => `T-WEB-${need}-010`),
        owner: 'DEV',
      })),
    },
  });
}

/** JSON is also YAML. */
function asJson(files: Record<string, object>): FileTree {
  return Object.fromEntries(
    Object.entries(files).map(([path, data]) => [path, `${JSON.stringify(data, null, 2)}\n`]),
  );
}
