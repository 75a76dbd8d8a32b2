import { join } from 'node:path';
import { shellWord } from '@tasuki/run-system';

/**
 * Lines of shell for the start of a sandboxed command. Outside a virtualenv, pip cannot write to the machine's Python,
 * and turns to the user's base. This puts that in the command's own folder, once a command there has named pip.
 */
export function pythonScript([top]: readonly string[], argv: readonly string[] = []): string {
  if (top === undefined) return '';
  const make = `if [ -z "$VIRTUAL_ENV" ] && mkdir "$tasuki_base" 2>/dev/null; then
    echo '*' >"$tasuki_base/.gitignore"
    for tasuki_site in "\${PYTHONUSERBASE:-$HOME/.local}"/lib/python*/site-packages; do
      tasuki_own=$tasuki_base/lib/\${tasuki_site##*/lib/}
      [ -d "$tasuki_site" ] && mkdir -p "$tasuki_own" && echo "$tasuki_site" >"$tasuki_own/user.pth"
    done
  fi`;
  const line = argv.join(' ');
  return [
    `tasuki_base=${shellWord(join(top, '.tasuki-python'))}`,
    // What the user has installed for themselves stays importable, through the .pth file.
    ...(/(?<!uv )\bpip3? install/.test(line) && !line.includes('venv') ? [make] : []),
    'if [ -d "$tasuki_base" ]; then export PYTHONUSERBASE="$tasuki_base" PATH="$tasuki_base/bin:$PATH"; fi',
  ].join('\n');
}
