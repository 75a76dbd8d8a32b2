import { Option } from 'commander';

/** `main` opens the file, and every run of the session writes to it. */
export function eventsOption(): Option {
  return new Option('--events <file>', 'append the run’s events to a file, as JSON lines');
}
