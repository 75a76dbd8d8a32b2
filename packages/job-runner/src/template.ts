/** Text by placeholder name, such as `inputs.week`. */
export type TemplateValues = ReadonlyMap<string, string>;

/** A name starts with a letter, so that other tools' templates, such as `{{.Name}}`, pass through. */
export const PLACEHOLDER: RegExp = /\{\{\s*([A-Za-z][\w.-]*)\s*\}\}/g;

export function namesIn(template: string): string[] {
  return Array.from(template.matchAll(PLACEHOLDER), ([, name = '']) => name);
}

/** One pass, so that a value which looks like a placeholder stays text. An absent value is empty. */
export function fill(template: string, values: TemplateValues): string {
  return template.replace(PLACEHOLDER, (_, name: string) => values.get(name) ?? '');
}

/** Fills every text in plain data. */
export function fillAll<T>(data: T, values: TemplateValues): T {
  return JSON.parse(JSON.stringify(data), (_key, value: unknown) =>
    typeof value === 'string' ? fill(value, values) : value,
  ) as T;
}
