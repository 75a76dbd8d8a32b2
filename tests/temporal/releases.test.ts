import { finishFixture } from '../releases/finish.ts';
import { fixtureNames, isOnWorkers, readFixture } from '../releases/fixtures.ts';
import { test } from './cluster.ts';

test.for(fixtureNames.filter(isOnWorkers))('%s rejoins its open launch, and nothing runs twice', (name) =>
  finishFixture(readFixture(name)),
);
