import * as z from 'zod';
import type { Client } from '../client/client.ts';
import { onStatus } from '../client/faults.ts';
import { isSameName, loginSchema } from '../shared-api.ts';
import { allPages, listOf } from './pages.ts';

const WRITES = ['write', 'admin', 'owner'];

const teamSchema = z.object({
  id: z.number(),
  permission: z.string(),
  units_map: z.record(z.string(), z.string()).nullish(),
});

/** Gitea tells another account's rights only to an admin, so any other token must work them out. */
export async function canWrite(client: Client, login: string): Promise<boolean> {
  if (!login || !client.hasToken) return false;
  const permission = await permissionOf(client, login);
  if (permission !== undefined) return WRITES.includes(permission);

  const isAmong = (logins: string[] | null): boolean =>
    logins?.some((other) => isSameName(other, login)) ?? false;
  if (!isAmong(await client.call('GET ~/assignees', listOf(loginSchema)))) return false;
  // Assignees are those who may write, and also the members of any team that may read pull requests.
  const teams = (await client.call('GET ~/teams', listOf(teamSchema)).catch(onStatus([405], () => []))) ?? [];
  const writing = teams.filter((team) => WRITES.includes(team.units_map?.['repo.code'] ?? team.permission));
  if (writing.length === teams.length) return true;
  for (const { id } of writing) {
    const member = client.call(`GET /teams/${id}/members/{login}`, z.unknown(), { login });
    if (
      await member.then(
        Boolean,
        onStatus([403, 404], () => false),
      )
    )
      return true;
  }
  return isAmong(await allPages(client, 'GET ~/collaborators', listOf(loginSchema)));
}

/** Nothing if the token may not ask, which for any but an admin's means that the account is not its own. */
export function permissionOf(client: Client, login: string): Promise<string | undefined> {
  return client
    .call('GET ~/collaborators/{login}/permission', z.object({ permission: z.string() }), { login })
    .then(
      ({ permission }) => permission,
      onStatus([403, 404], () => undefined),
    );
}
