import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Ajv } from 'ajv';

// GitHub's published descriptions of its API, which `scripts/forge-tests.sh` installs.

interface Schema {
  $ref?: string;
  type?: string;
  nullable?: boolean;
  enum?: unknown[];
  required?: string[];
  properties?: Record<string, Schema>;
  items?: Schema;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
}

interface Carrier {
  $ref?: string;
  content?: Record<string, { schema: Schema } | undefined>;
}

interface Operation {
  parameters?: { $ref?: string; name: string; in: string; schema: Schema }[];
  requestBody?: Carrier;
  responses: Record<string, Carrier | undefined>;
}

const folder = fileURLToPath(
  new URL('../../../node_modules/.cache/github-api/node_modules/@octokit', import.meta.url),
);
if (!existsSync(folder)) throw new Error('Run these tests with "npm run test:forge".');

const description = JSON.parse(readFileSync(`${folder}/openapi/generated/api.github.com.json`, 'utf8')) as {
  paths: Record<string, Record<string, Operation | undefined> | undefined>;
};
const ajv = new Ajv({ strict: false, validateFormats: false, code: { optimize: false } });
const expanded = new Map<Schema, object>();

/** Throws unless the route exists, and takes this query and this body. `route` is as in `GET /repos/{owner}/{repo}`. */
export function checkRequest(route: string, query: URLSearchParams, body: unknown): void {
  const { parameters = [], requestBody } = operationOf(route);
  for (const [name, text] of query) {
    const parameter = parameters.map(resolve).find((known) => known.in === 'query' && known.name === name);
    if (!parameter) throw new Error(`${route} has no parameter ${name}`);
    check(parameter.schema, parameter.schema.type === 'integer' ? Number(text) : text, `${name} of ${route}`);
  }
  const schema = requestBody?.content?.['application/json']?.schema;
  if (!schema && body !== undefined) throw new Error(`${route} takes no body`);
  if (!schema) return;
  check(schema, body, `the body of ${route}`);
  filled(schema, body);
}

/** Adds the required fields that the mock does not care about. Throws unless the description then allows the reply. */
export function completeReply(route: string, status: number, partial: unknown): unknown {
  const response = operationOf(route).responses[status];
  if (!response) throw new Error(`${route} never answers ${status}`);
  const schema = resolve(response).content?.['application/json']?.schema;
  if (!schema) return partial;
  const reply = filled(schema, partial);
  check(schema, reply, `the reply to ${route}`);
  return reply;
}

export async function checkQuery(query: string): Promise<void> {
  const { validate } = (await import(`${folder}/graphql-schema/index.js`)) as {
    validate: (query: string) => Error[];
  };
  const [error] = validate(query);
  if (error) throw error;
}

function operationOf(route: string): Operation {
  const [method = '', path = ''] = route.split(' ');
  const operation = description.paths[path]?.[method.toLowerCase()];
  if (!operation) throw new Error(`GitHub has no route ${route}`);
  return operation;
}

function resolve<T extends { $ref?: string }>(node: T): T {
  const path = node.$ref?.split('/').slice(1);
  return path
    ? resolve(
        path.reduce(
          (parent, key) => (parent as Record<string, object>)[key] as object,
          description as object,
        ) as T,
      )
    : node;
}

function check(schema: Schema, value: unknown, what: string): void {
  if (!expanded.has(schema)) expanded.set(schema, asJsonSchema(schema) as object);
  if (!ajv.validate(expanded.get(schema) as object, value))
    throw new Error(`${what} is invalid: ${ajv.errorsText()}`);
}

/** OpenAPI 3.0 has its own way to allow `null`. */
function asJsonSchema(node: unknown): unknown {
  if (Array.isArray(node)) return node.map(asJsonSchema);
  if (typeof node !== 'object' || node === null) return node;
  const { nullable, ...rest } = resolve(node as Schema);
  const fields = Object.entries(rest).filter(
    ([key]) => !['example', 'examples', 'discriminator'].includes(key),
  );
  const schema = Object.fromEntries(fields.map(([key, value]) => [key, asJsonSchema(value)]));
  return nullable ? { anyOf: [{ type: 'null' }, schema] } : schema;
}

/** Throws for a field that the schema does not name, which validation alone would let through. */
function filled(reference: Schema, value: unknown): unknown {
  const schema = resolve(reference);
  if (value === null || (value === undefined && schema.nullable)) return null;
  const choices = schema.properties ? undefined : (schema.allOf ?? schema.anyOf ?? schema.oneOf);
  if (choices) return firstThatFits(choices, value);
  if (schema.type === 'array')
    return ((value ?? []) as unknown[]).map((item) => filled(schema.items ?? {}, item));
  if (!schema.properties)
    return value ?? schema.enum?.[0] ?? { string: '', boolean: false, object: {} }[schema.type ?? ''] ?? 0;
  const given = Object.fromEntries(Object.entries(value ?? {}).filter(([, field]) => field !== undefined));
  return Object.fromEntries(
    [...new Set([...Object.keys(given), ...(schema.required ?? [])])].map((key) => {
      const property = schema.properties?.[key];
      if (!property && key in given) throw new Error(`GitHub has no field "${key}" here`);
      return [key, filled(property ?? {}, given[key])];
    }),
  );
}

function firstThatFits([first = {}, ...others]: Schema[], value: unknown): unknown {
  try {
    return filled(first, value);
  } catch (error) {
    if (others.length === 0) throw error;
    return firstThatFits(others, value);
  }
}
