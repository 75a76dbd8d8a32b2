import { describeClockBan } from '../clock-ban.ts';
import { BUILT_IN_NAMES } from '../global-names.ts';
import { clearTimeout, setTimeout } from './calls.ts';
import { installIntl } from './intl.ts';
import { URL, URLSearchParams } from './url.ts';
import { defineField, isObject } from './values.ts';

const FUNCTION_PROTOTYPES = [
  function () {},
  async function () {},
  function* () {},
  async function* () {},
].map((sample) => Object.getPrototypeOf(sample) as { constructor: { name: string } });

/** Completes the built-ins, takes the clock and code generation out of them, and freezes what scripts share. */
export function lockDown(): void {
  Object.assign(globalThis, { URL, URLSearchParams });
  installIntl();
  banClock();
  banCodeGeneration();
  protectStackTraces();
  const errors = BUILT_IN_NAMES.filter((name) => name.endsWith('Error'));
  const overridable = ['Object', 'Function', 'Date', ...errors].flatMap((name) =>
    allowOverrides((Reflect.get(globalThis, name) as { prototype: object }).prototype),
  );
  // An extension of the engine still throws this class, so it has to be frozen too.
  const domException: unknown = Reflect.get(globalThis, 'DOMException');
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    if (name !== 'globalThis' && !BUILT_IN_NAMES.includes(name)) Reflect.deleteProperty(globalThis, name);
  }
  freezeDeeply([
    globalThis,
    domException,
    setTimeout,
    clearTimeout,
    ...overridable,
    ...FUNCTION_PROTOTYPES,
    ...sampleIterators(),
  ]);
}

function banClock(): void {
  const refuse = (call: string): never => {
    throw new Error(describeClockBan(call));
  };
  Math.random = () => refuse('Math.random()');
  Date.now = () => refuse('Date.now()');
  const guarded = new Proxy(Date, {
    apply: () => refuse('Date()'),
    construct: (target, args, subclass) =>
      args.length === 0 ? refuse('new Date()') : (Reflect.construct(target, args, subclass) as object),
  });
  Date.prototype.constructor = guarded;
  globalThis.Date = guarded;
}

function banCodeGeneration(): void {
  const createRefusal = (name: string): (() => never) =>
    Object.defineProperty(
      function () {
        throw new EvalError('A workflow script cannot turn text into code');
      },
      'name',
      { value: name },
    );
  for (const prototype of FUNCTION_PROTOTYPES) {
    const refusal = Object.assign(createRefusal(prototype.constructor.name), { prototype });
    Object.defineProperty(prototype, 'constructor', { value: refusal });
  }
  Object.assign(globalThis, { eval: createRefusal('eval'), Function: Function.prototype.constructor });
}

/** `prepareStackTrace` would hand a script the functions on the stack, and both would hide its lines. */
function protectStackTraces(): void {
  for (const name of ['prepareStackTrace', 'stackTraceLimit']) {
    const value: unknown = Reflect.get(Error, name);
    Object.defineProperty(Error, name, { get: () => value, set: () => {} });
  }
}

/**
 * A frozen prototype would forbid `error.name = …` on its instances too, unless its fields are accessors.
 * Returns the values that are now behind getters.
 */
function allowOverrides(prototype: object): unknown[] {
  const fields = Object.entries(Object.getOwnPropertyDescriptors(prototype)).filter(
    ([, field]) => field.writable,
  );
  return fields.map(([key, { value }]): unknown => {
    Object.defineProperty(prototype, key, {
      get: (): unknown => value,
      set(this: object, replacement: unknown) {
        defineField(this, key, replacement);
      },
    });
    return value;
  });
}

/** The prototypes of these have no global name. */
function sampleIterators(): unknown[] {
  const { from } = Reflect.get(globalThis, 'Iterator') as {
    from: (source: object) => { drop(n: number): object };
  };
  const wrapper = from({ next: () => ({ done: true }) });
  const iterables = [[], '', new Map(), new Set()];
  return [
    wrapper,
    wrapper.drop(0),
    ''.matchAll(/./g),
    ...iterables.map((iterable) => iterable[Symbol.iterator]()),
  ];
}

function freezeDeeply(roots: unknown[]): void {
  const reached = new Set(roots.filter(isObject));
  const reach = (value: unknown): unknown => isObject(value) && reached.add(value);
  for (const object of reached) {
    reach(Object.getPrototypeOf(Object.freeze(object)));
    for (const key of Reflect.ownKeys(object)) {
      const field = Object.getOwnPropertyDescriptor(object, key) as Record<string, unknown>;
      reach(field.value ?? field.get);
      reach(field.set);
    }
  }
}
