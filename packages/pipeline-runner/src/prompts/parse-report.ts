import { messageOf, reportSchema, reviewReportSchema, type Report } from '@tasuki/run-contracts';
import { clipEnd } from '../text/clip.ts';

export const REPORT_SCHEMAS = { edit: reportSchema, review: reviewReportSchema };

export type ParsedReport = { report: Report; problem?: undefined } | { report?: undefined; problem: string };

/** Takes the first fenced block if there is one, and in it the text from the first `{` to the last `}`. */
export function parseReport(answer: string, mode: Report['mode'] = 'edit'): ParsedReport {
  // A fence starts a line, which backticks inside a JSON string never do.
  const text = /^[ \t]*```.*\n([^]*?)^[ \t]*```/m.exec(answer)?.[1] ?? answer;
  const [start, end] = [text.indexOf('{'), text.lastIndexOf('}')];
  if (start < 0 || end < start) return { problem: 'it holds no JSON object' };
  let value: unknown;
  try {
    value = JSON.parse(text.slice(start, end + 1));
  } catch (error) {
    return { problem: `it is not valid JSON: ${messageOf(error)}` };
  }
  const { data, error } = REPORT_SCHEMAS[mode].safeParse(value);
  if (data) return { report: data };
  const faults = error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join('.')}: ${message}` : message,
  );
  return { problem: clipEnd(faults.join('; '), 1_000) };
}
