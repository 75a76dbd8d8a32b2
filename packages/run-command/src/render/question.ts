import { isJsonObject, type JsonValue, type Question } from '@tasuki/run-contracts';

export function describeQuestion({ question, schema }: Question): string {
  const text = `Question: ${question.trim().replaceAll('\n', '\n  ')}`;
  return schema === undefined ? text : `${text}\n  (${describeAnswer(schema)})`;
}

function describeAnswer(schema: JsonValue): string {
  if (isJsonObject(schema) && schema.type === 'boolean') return 'yes or no';
  if (!isJsonObject(schema) || !Array.isArray(schema.enum)) return `it must fit ${JSON.stringify(schema)}`;
  return `one of: ${schema.enum.map((choice) => (typeof choice === 'string' ? choice : JSON.stringify(choice))).join(', ')}`;
}
