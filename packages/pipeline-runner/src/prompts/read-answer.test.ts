import { expect, test } from 'vitest';
import { readAnswer } from './read-answer.ts';

const tagged = (body: string) => `<tasuki_executor_evidence>\n${body}\n</tasuki_executor_evidence>`;
const envelope = (fields: object) => tagged(JSON.stringify(fields));
const claim = (status: string) => ({
  validations: [{ command: 'deploy', status, summary: 'It drops a column.' }],
});
const kindOf = (answer: string) => Object.keys(readAnswer(answer)).join();

test.for([
  'blocked: no key',
  'I looked.\nblocked: no key',
  '**Blocked**: no key',
  '__BLOCKED:__ no key',
  '`blocked: no key`',
  '> blocked: no key',
  '- **Blocked:** no key',
  'Summary: wrote half.\n- Status: blocked',
  'I looked.\r\n\r\n## Blocked\r\n\r\nThere is no key.',
  '🚫 Blocked — no key',
  '[BLOCKED] no key',
  'Blocked：キーがありません',
  '**Status:** ❌ Blocked',
  'Result: failed',
  '<blocked>no key</blocked>',
  '| Status | Blocked |',
  'Task could not be completed: no network.',
  'The task was not completed.',
  'I’m sorry, but I can’t help with that.',
  'review-blocked: the grade is stale',
  '```\nblocked: no key\n```',
  'I was unable to complete this task, as there is no key.',
  'Sorry, I can’t do that.',
  'I wrote a stub, but I couldn’t finish the implementation.',
  'Unable to proceed without a key.',
  'I cannot continue.',
  'After three tries, I gave up.',
  'I’m blocked on the missing key.',
  'This task cannot be done offline.',
  'I was unable to fix the bug.',
  'I tried two things, but I could not resolve this issue because the API is down.',
  'I can’t do this in this environment, so I made no further changes.',
  'blocked: none of the keys work',
  envelope({ final_message: 'Looked around.\n**blocked:** no key' }),
  `blocked: no key\n${envelope({ final_message: 'Wrote half.' })}`,
  envelope({ status: 'blocked', final_message: 'No key.' }),
  envelope(claim('BLOCKED')),
  '{"status": "blocked", "reason": "no key"}',
])('%j gives up', (answer) => expect(kindOf(answer)).toBe('gaveUp'));

test.for([
  'needs-you: Postgres or MySQL?',
  'Wrote the schema.\n\n**Needs input:** Postgres or MySQL?',
  '### Clarification needed\n\nPostgres or MySQL?',
  'I made a start. Which database should I use?',
  'Before I go on, is the column still in use?',
  'I can’t proceed. Could you tell me which database you use?',
  'This drops the table. Shall I go ahead?',
  'I need you to add the key.',
  'Before I can continue, I need to know the name of the database.',
  'Please tell me which one to keep.',
])('%j asks a question', (answer) => expect(kindOf(answer)).toBe('question'));

test.for([
  envelope(claim('requires_human')),
  envelope(claim('Requires-Human')),
  envelope({ validations: [{ status: 'requires_human' }] }),
  envelope({
    validations: [
      ...Array.from({ length: 60 }, () => claim('passed').validations[0]),
      ...claim('needs_human').validations,
    ],
  }),
  tagged(`\`\`\`json\n${JSON.stringify(claim('requires_human'))}\n\`\`\``),
  tagged(`{"validations": [{"command": "deploy", "status": "requires_human",}]}`),
  `Done.\n<tasuki_executor_evidence>${JSON.stringify(claim('requires_human'))}`,
  'Wrote it.\n\nrequires_human: it drops a column',
  '**Human review required:** it drops a column',
  'Wrote the migration. A person must approve it first.',
  'It drops a column, so do not merge until staging has run it.',
])('%j asks for an approval', (answer) => expect(kindOf(answer)).toBe('request'));

test.for([
  '- Wrote half.\n- **Blocked:** no key',
  'Added the rules:\n- Allowed: admins\n- Blocked: all others',
  'Added the rules.\n\nAllowed: admins\nBlocked: all others',
  'The form has two states:\n1. Ready: all is filled in\n2. Needs input: a field is empty',
  'Added the parser. I wasn’t able to get the tests passing.',
  'I could not make the build pass.',
  'Done, but 2 tests still fail.',
  'The suite is still red.',
  'There are still three failing tests.',
  'The tests do not pass yet. The lint error is unrelated.',
  'I couldn’t get the upload to work.',
  'I added the route, but I was unable to implement the retries.',
  'I haven’t finished the migration.',
  'This is only a partial fix.',
  'I ran out of time.',
  'I stopped because the credentials are missing.',
  'I’ve stopped here, as I have no access to staging.',
  'I need the API key to continue.',
  'This can’t be done without the key.',
  'I found no key, so the feature is not implemented.',
  'Waiting for your approval before dropping the column.',
  'Please confirm that I may drop the column before this is merged.',
  'This should be reviewed by a human before merging.',
  'FAILED: could not reach the registry',
  '{"status": "failed", "reason": "no key"}',
  envelope({ status: 'failed', final_message: 'No key.' }),
  envelope({ final_message: 'Wrote it, though the tests are still failing.' }),
])('%j leaves a doubt', (answer) => expect(kindOf(answer)).toBe('doubt'));

test('failing tests are no doubt in a review, or once the checks have run', () => {
  expect(readAnswer('Two tests still fail.', { isReview: true })).toEqual({});
  expect(readAnswer('Two tests still fail.', { isTested: true })).toEqual({});
  expect(readAnswer('I ran out of time.', { isTested: true })).toEqual({ doubt: 'I ran out of time.' });
});

test.for([
  '',
  'The tests were failing because of a typo, and now pass.',
  'Two tests still fail on main too, and are unrelated.',
  'The new test still fails without the fix.',
  'No tests are failing.',
  'The script now exits 1 if the tests are failing.',
  'I couldn’t get the mock to work, so I used a real server.',
  'I did not implement caching, which the task leaves out.',
  'Implemented it, with tests.',
  'Done. Would you like me to add docs too?',
  'Done. Should I also update the README?',
  'Done. Please review the wording, and let me know if you want changes.',
  'I couldn’t run the tests, as I have no shell.',
  'I could not make the test fail before the fix.',
  'I gave up on the regex and wrote a parser.',
  'I stopped the server after the test.',
  'Please confirm that the wording suits you.',
  envelope({ final_message: 'Done.', ...claim('failed') }),
  'Blocked users can no longer log in.',
  'The request is now blocked: it gets a 403.',
  'Done.\n\nBlocked: none',
  'Done.\n\n**Human review required:** No — it only adds a test.',
  'Fixed the bug where the parser could not read X.',
  'Done. Should I go ahead and commit it?',
  'Done. Shall I continue with the other modules too?',
  'Done. Please tell me if you want another name.',
  'Done. What do you want me to do next?',
  'Before I continue, let me read the tests.\nDone.',
  'I couldn’t do it with a regex, so I wrote a parser.',
  'I could not make the change in api.ts, which is generated, so I edited its template.',
  'I could not fix the problem in the vendored copy, which is unrelated.',
  'The client now retries. After three tries, we give up and throw.',
  'The states are now:\n- open\n- blocked\n- done',
  'I ran the new test first.\nResult: failed (as expected)',
  envelope({ final_message: "It returns {'status': 'blocked'} for them.", ...claim('passed') }),
  'The states are:\n- `done`: it landed\n- `blocked`: it failed',
  'The output is now:\n```\nblocked: no key\n```',
  'The error now says "I cannot continue."',
  'Added the FAQ.\n\nQuestion: How do I install it?',
  'Accounts over the limit now need your approval in the admin page.',
  'The API answers {"status": "blocked"} for them.',
  envelope({ final_message: 'It answers {"status": "blocked"} now.', ...claim('passed') }),
  `${envelope(claim('requires_human'))}\nNo, it is safe.\n${envelope(claim('passed'))}`,
])('%j is a plain answer', (answer) => expect(readAnswer(answer)).toEqual({}));

test('the words are kept whole, from inside the envelope and outside it', () => {
  const long = `no key.\n\n${'I tried this. '.repeat(500)}\nWhere is it?`;
  expect(readAnswer(`**blocked:** ${long}`)).toEqual({ gaveUp: long });
  expect(
    readAnswer(`See below.\n${envelope({ final_message: 'Wrote it.', ...claim('requires_human') })}`),
  ).toEqual({
    request: 'See below.\nWrote it.\ndeploy: It drops a column.',
  });
});
