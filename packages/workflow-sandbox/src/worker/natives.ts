import type { NativeArgument, NativeCall, NativeResult, NativeType } from '../protocol.ts';

type Locales = string | string[] | null | undefined;
type Options = object | null | undefined;
type IntlClass = new (locales: string[], options: never) => object;

const MAX_CACHED = 100;
const MAX_CACHED_KEY_LENGTH = 1000;
const cache = new Map<string, object>();

/** The locale methods of dates and strings, in the shape of an `Intl` class. */
class LocaleMethods {
  readonly #settings: [string[], object];
  constructor(...settings: [string[], object]) {
    this.#settings = settings;
  }
  toLocaleString = (time: number): string => new Date(time).toLocaleString(...this.#settings);
  toLocaleDateString = (time: number): string => new Date(time).toLocaleDateString(...this.#settings);
  toLocaleTimeString = (time: number): string => new Date(time).toLocaleTimeString(...this.#settings);
  toLocaleLowerCase = (text: string): string => text.toLocaleLowerCase(this.#settings[0]);
  toLocaleUpperCase = (text: string): string => text.toLocaleUpperCase(this.#settings[0]);
}

const BUILDERS: Record<NativeType, (...init: never[]) => object> = {
  Collator: localised(Intl.Collator),
  DateTimeFormat: localised(Intl.DateTimeFormat),
  DisplayNames: localised(Intl.DisplayNames),
  ListFormat: localised(Intl.ListFormat),
  NumberFormat: localised(Intl.NumberFormat),
  PluralRules: localised(Intl.PluralRules),
  RelativeTimeFormat: localised(Intl.RelativeTimeFormat),
  Segmenter: localised(Intl.Segmenter),
  LocaleMethods: localised(LocaleMethods),
  URL: (url: string, base?: string) => new URL(url, base),
  URLSearchParams: (init: string) => new URLSearchParams(init),
};

/** Answers a `NativeCall` with a `NativeResult`, both as JSON. */
export function callNative(json: string): string {
  const [type, init, member, args] = JSON.parse(json) as NativeCall;
  let result: NativeResult;
  try {
    const target = BUILDERS[type](...(init as never[]));
    const value = useMember(target, member, args.map(decode));
    const hasState = target instanceof URL || target instanceof URLSearchParams;
    result = { value: toData(value), text: hasState ? target.toString() : '' };
  } catch (error) {
    const { name, message } = error as Error;
    result = { error: { name, message } };
  }
  return JSON.stringify(result);
}

/** Stands en-US and UTC in for the machine's locale and zone. Building is slow, so recent objects are kept. */
function localised(Class: IntlClass): (locales: Locales, options: Options) => object {
  return (locales, options) => {
    const key = JSON.stringify([Class.name, locales, options]);
    const built =
      cache.get(key) ?? new Class([locales ?? [], 'en-US'].flat(), { timeZone: 'UTC', ...options } as never);
    if (cache.size >= MAX_CACHED) cache.clear();
    if (key.length <= MAX_CACHED_KEY_LENGTH) cache.set(key, built);
    return built;
  };
}

function useMember(target: object, member: string, args: unknown[]): unknown {
  const value: unknown = Reflect.get(target, member);
  if (typeof value === 'function') return Reflect.apply(value, target, args);
  return args.length === 0 ? value : Reflect.set(target, member, args[0]);
}

function decode(argument: NativeArgument): unknown {
  if ('number' in argument) return Number(argument.number);
  return 'bigint' in argument ? BigInt(argument.bigint) : argument.json;
}

function toData(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || !(Symbol.iterator in value)) return value;
  // Every text segment repeats the whole input, which the guest has already.
  return Array.from(value as Iterable<unknown>, (item) =>
    typeof item === 'object' && item !== null && 'segment' in item ? { ...item, input: undefined } : item,
  );
}
