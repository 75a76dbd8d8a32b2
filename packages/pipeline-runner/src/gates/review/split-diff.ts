/** At worst about 140,000 tokens, and for code about 60,000. */
export const PART_BYTES = 200_000;
const LONGEST_LINE = 20_000;

/** Characters that could start a line without the diff's mark, or hide or reorder what is read. */
const DECEPTIVE = /\r(?!\n)|[\v\f\u0085\u2028\u2029\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu;

/** Parts that together hold all of the diff. A file is cut only if it fits into no part by itself. */
export function splitDiff(diff: string, limit: number = PART_BYTES): string[] {
  const visible = diff.replace(DECEPTIVE, (found) => `\\u{${found.codePointAt(0)?.toString(16)}}`);
  const files = visible.split(/(?<=\n)(?=diff --git )/);
  return pack(
    files.flatMap((file) => (Buffer.byteLength(file) <= limit ? file : cutFile(file, limit))),
    limit,
  );
}

function cutFile(file: string, limit: number): string[] {
  const heading = `${file.slice(0, file.indexOf('\n'))} (continued)\n`;
  const lines = file.split(/(?<=\n)/).flatMap(wrap);
  return pack(lines, limit - Buffer.byteLength(heading)).map((piece, n) =>
    n === 0 ? piece : heading + piece,
  );
}

/** Each piece of a long line, as of minified code, keeps the line's mark. */
function wrap(line: string): string[] {
  if (line.length <= LONGEST_LINE) return [line];
  const pieces = line.slice(1).match(new RegExp(`[^\\n]{1,${LONGEST_LINE}}`, 'gu')) ?? [];
  return pieces.map((piece) => `${line.charAt(0)}${piece}\n`);
}

function pack(pieces: readonly string[], limit: number): string[] {
  const parts: string[] = [];
  let [part, bytes] = ['', 0];
  for (const piece of pieces) {
    const size = Buffer.byteLength(piece);
    if (bytes > 0 && bytes + size > limit) {
      parts.push(part);
      [part, bytes] = ['', 0];
    }
    part += piece;
    bytes += size;
  }
  return [...parts, part];
}
