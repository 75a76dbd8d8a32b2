import { TasukiError } from '@tasuki/run-contracts';
import * as z from 'zod';

const HOUR_MS = 3_600_000;

/** UTC in whole seconds, the form that items and events store. */
export function timestampOf(time: Date): string {
  return `${time.toISOString().slice(0, 19)}Z`;
}

/** The calendar day of a stored time. */
export function dayOf(timestamp: string, timeZone: string): string {
  return new Date(timestamp).toLocaleDateString('sv', { timeZone });
}

export function parseDay(text: string, flag: string): string {
  if (z.iso.date().safeParse(text).success) return text;
  throw new TasukiError('invalid_input', `${flag} cannot be "${text}"`, {
    hint: 'Give a date such as 2027-01-31.',
  });
}

/** Takes a time with its zone, or a day, which gives a time that is shown as that day. */
export function parseMoment(text: string, flag: string, timeZone: string): string {
  if (z.iso.datetime({ offset: true }).safeParse(text).success) return timestampOf(new Date(text));
  const noon = Date.parse(`${parseDay(text, flag)}T12:00:00Z`);
  // Zones from twelve hours ahead of UTC have already begun the next day.
  const isSameDay = dayOf(timestampOf(new Date(noon)), timeZone) === text;
  return timestampOf(new Date(isSameDay ? noon : noon - 12 * HOUR_MS));
}
