import { isJsonObject, type JsonObject, type JsonValue } from '@tasuki/run-contracts';

export interface FoundObject {
  /** As it is written. */
  source: string;
  /** Absent if it is damaged or cut off. */
  value?: JsonObject;
}

/** The outermost JSON objects in a text, in order. */
export function findJsonObjects(text: string): FoundObject[] {
  const found: FoundObject[] = [];
  const starts = /\{\s*"/g;
  for (let start = starts.exec(text); start; start = starts.exec(text)) {
    starts.lastIndex = endOfObject(text, start.index);
    const source = text.slice(start.index, starts.lastIndex);
    found.push({ source, value: parseObject(source) });
  }
  return found;
}

function endOfObject(text: string, start: number): number {
  const tokens = /"(?:[^"\\\n]|\\.)*"|[{}]/g;
  tokens.lastIndex = start;
  let depth = 0;
  for (let token = tokens.exec(text); token; token = tokens.exec(text)) {
    if (token[0] === '{') depth++;
    if (token[0] === '}' && --depth === 0) return tokens.lastIndex;
  }
  return text.length;
}

function parseObject(source: string): JsonObject | undefined {
  try {
    const value = JSON.parse(source) as JsonValue;
    return isJsonObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
