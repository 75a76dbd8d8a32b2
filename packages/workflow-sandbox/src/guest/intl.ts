// QuickJS has no Intl and ignores locale arguments, so all of this is answered by Node's Intl.
import { describeClockBan } from '../clock-ban.ts';
import type { NativeType } from '../protocol.ts';
import { callNative } from './host.ts';

type Method = (...args: unknown[]) => unknown;

const FORMAT_METHODS = ['format', 'formatToParts'];
const RANGE_METHODS = [...FORMAT_METHODS, 'formatRange', 'formatRangeToParts'];
const INTL_METHODS = {
  Collator: ['compare'],
  DateTimeFormat: RANGE_METHODS,
  DisplayNames: ['of'],
  ListFormat: FORMAT_METHODS,
  NumberFormat: RANGE_METHODS,
  PluralRules: ['select', 'selectRange'],
  RelativeTimeFormat: FORMAT_METHODS,
  Segmenter: ['segment'],
} satisfies Partial<Record<NativeType, string[]>>;

export function installIntl(): void {
  const classes = Object.entries(INTL_METHODS).map(([type, methods]) => [
    type,
    createClass(type as NativeType, methods),
  ]);
  Object.assign(globalThis, { Intl: Object.fromEntries(classes) as object });
  installLocaleMethods();
}

/** Like the real classes, these can be called without `new`, and `compare` and `format` come bound. */
function createClass(type: NativeType, methods: string[]): Method {
  return function IntlClass(locales, options) {
    const init = JSON.parse(JSON.stringify([locales, options])) as unknown[];
    // Bad locales and options throw here, not at the first use.
    callNative(type, init, 'resolvedOptions');
    const instance = Object.create(IntlClass.prototype as object) as object;
    for (const method of [...methods, 'resolvedOptions']) {
      Object.defineProperty(instance, method, {
        value: (...args: unknown[]) => callIntl(type, init, method, args),
      });
    }
    return instance;
  };
}

function callIntl(type: NativeType, init: unknown[], method: string, args: unknown[]): unknown {
  const [first] = args;
  if (type === 'DateTimeFormat' && FORMAT_METHODS.includes(method) && first === undefined) {
    throw new Error(describeClockBan(`Intl.DateTimeFormat's ${method}() without a date`));
  }
  // A bound method passed to `map` also gets the index and the whole array, which need not travel.
  const sent =
    method.includes('Range') || type === 'Collator' || type === 'RelativeTimeFormat'
      ? args.slice(0, 2)
      : [first];
  if (type === 'ListFormat' && first !== undefined) sent[0] = [...(first as Iterable<unknown>)];
  const { value } = callNative(type, init, method, sent);
  return method === 'segment'
    ? (value as object[]).map((part) => ({ ...part, input: String(first) }))
    : value;
}

function installLocaleMethods(): void {
  const replace = (
    prototype: object,
    name: string,
    method: (self: unknown, ...args: unknown[]) => unknown,
  ): void => {
    Object.defineProperty(prototype, name, {
      value(this: unknown, ...args: unknown[]) {
        return method(this, ...args);
      },
    });
  };
  const forward = (prototype: object, name: string, type: NativeType, member = name): void =>
    replace(
      prototype,
      name,
      (self, locales, options) => callNative(type, [locales, options], member, [self]).value,
    );

  forward(Number.prototype, 'toLocaleString', 'NumberFormat', 'format');
  forward(BigInt.prototype, 'toLocaleString', 'NumberFormat', 'format');
  for (const part of ['', 'Date', 'Time']) forward(Date.prototype, `toLocale${part}String`, 'LocaleMethods');
  for (const part of ['Lower', 'Upper']) forward(String.prototype, `toLocale${part}Case`, 'LocaleMethods');
  replace(
    String.prototype,
    'localeCompare',
    (self, other, locales, options) =>
      callNative('Collator', [locales, options], 'compare', [String(self), String(other)]).value,
  );
  for (const prototype of [Array.prototype, Object.getPrototypeOf(Uint8Array.prototype) as object]) {
    replace(prototype, 'toLocaleString', (self, ...args) =>
      Array.from(self as ({ toLocaleString: Method } | null)[], (item) =>
        item?.toLocaleString(...args),
      ).join(),
    );
  }
}
