/** Node fires a timer with a longer delay at once. */
export const LONGEST_TIMER_MS: number = 2 ** 31 - 1;
