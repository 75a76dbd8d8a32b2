import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Register, runRegister } from '@tasuki/register-runner';
import { openProject } from '@tasuki/operations';
import { parseExecRun, type ExecRunFlags } from '@tasuki/run-options';
import {
  cleanEnvironment,
  git,
  specDojoProject,
  tempFolder,
  tempRepository,
  writeFiles,
  type FileTree,
  type SpecDojoSample,
} from '@tasuki/test-kit';
import { parse } from 'yaml';

export const ID = 'PJR-0001';
export const PIPELINE = { worktree: true, executorBy: 'maker', reporterBy: 'scribe' };

/** Runs the shell code that the test last gave for this agent. */
const OBEY = '[ ! -f "$ORDERS/$name" ] || . "$ORDERS/$name"';

const AGENT = String.raw`#!/bin/sh
name=$1 prompt=$(cat)
task=$(printf '%s\n' "$prompt" | sed -n 's/^ *task_id: //p' | head -n 1)
echo "$name $task" >>"$AGENT_LOG"
printf '%s\n' "$prompt" >"$ORDERS/$name.prompt"
[ "$name" = scribe ] || { mkdir -p docs; echo "$name" >>"docs/$task.md"; }
${OBEY}
case $name in
  scribe) echo '{"schema_version":1,"mode":"edit","summary":["Wrote it."],"changed_files":[],"handoff":[],"approach":"As planned."}' ;;
  solo) for result in $(printf '%s\n' "$prompt" | grep -o 'execution/exec/results/[A-Za-z0-9._-]*' | head -n 1); do
    filled=$(sed 's/_TODO_.*/Done./' "$result"); printf '%s\n' "$filled" >"$result"; done ;;
  *) printf '<specdojo_executor_evidence>{"final_message":"Done.","target_coverage":[{"target":"docs/%s.md","status":"changed","path":"docs/%s.md"}]}</specdojo_executor_evidence>\n' "$task" "$task" ;;
esac
`;

export function specDojoItems({ execDefaults, ...sample }: SpecDojoSample = {}, ids = [ID]) {
  const providers = { custom: { command_template: `${agentPath()} {nickname}` } };
  const detection = { rate_limit_detection: { stderr_patterns: ['rate limit'] } };
  return withItems(
    specDojoProject({ ...sample, execDefaults: { providers, ...detection, ...execDefaults } }),
    ids,
  );
}

export function nativeItems(config: object = {}, ids = [ID], files: FileTree = {}) {
  const path = agentPath();
  const agents = { solo: { command: `${path} solo` }, maker: { command: `${path} maker` } };
  return withItems(
    tempRepository({ '.tasuki/config.yaml': JSON.stringify({ agents, ...config }), ...files }),
    ids,
  );
}

function agentPath() {
  return join(tempFolder({ agent: AGENT }), 'agent');
}

/** The items are added and not committed, as a user would leave them. */
async function withItems(root: string, ids: string[]) {
  const orders = tempFolder();
  const log = join(orders, 'log');
  const env = cleanEnvironment({ ORDERS: orders, AGENT_LOG: log });
  const register = new Register(await openProject(root, env));
  for (const id of ids)
    await register.add({
      id,
      type: 'todo',
      title: 'Write it',
      topic: 'x',
      description: 'Say hello.',
      by: 'kim',
    });

  return {
    root,
    env,
    register,
    itemFile: join(register.format.dir, 'pjr-0001-x.md'),
    order: (agent: string, code: string) => writeFileSync(join(orders, agent), code),
    promptOf: (agent: string) => readFileSync(join(orders, `${agent}.prompt`), 'utf8'),
    /** The agents that have started since the last call. */
    calls() {
      const lines = existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : [];
      rmSync(log, { force: true });
      return lines;
    },
    async run(flags: ExecRunFlags = {}, signal?: AbortSignal) {
      const named = flags.registerFilter ? {} : { register: ids };
      const { target, ...mode } = parseExecRun(
        { baseCheck: false, ...named, ...flags },
        register.project,
        Date.now(),
      );
      if (target.kind !== 'register') throw new Error('not a register run');
      return runRegister(register, { ...mode, target }, { signal });
    },
    item: async (id = ID) => (await register.find(id)).item,
    events: (id = ID): { action: string; reason: string }[] =>
      parse(readFileSync(join(register.format.dir, `events/${id.toLowerCase()}.yaml`), 'utf8')),
    subjects: () => git(root, 'log', '--first-parent', '--format=%s').split('\n'),
    hook: (name: string, code: string) =>
      writeFiles(root, { [`.git/hooks/${name}`]: `#!/bin/sh\n${code}\n` }),
  };
}
