import { inspect } from './console.ts'

function ok(holds: unknown, message: string | Error = 'The expression evaluated to a falsy value'): void {
  if (holds) return
  throw message instanceof Error
    ? message
    : Object.assign(new Error(message), { name: 'AssertionError', code: 'ERR_ASSERTION' })
}

function comparing(
  sign: string,
  holds: (a: unknown, b: unknown) => boolean,
): (a: unknown, b: unknown, message?: string) => void {
  return (a, b, message) => {
    if (!holds(a, b)) ok(false, message ?? `${inspect(a)} ${sign} ${inspect(b)}`)
  }
}

function isAlike(a: unknown, b: unknown): boolean {
  const whole = { depth: null, maxArrayLength: null, sorted: true }
  return inspect(a, whole) === inspect(b, whole)
}

// biome-ignore lint/suspicious/noDoubleEquals: that is what assert.equal means
const isLooselyEqual = (a: unknown, b: unknown): boolean => a == b

export const assert = Object.assign(ok, {
  ok,
  fail: (message = 'Failed') => ok(false, message),
  equal: comparing('==', isLooselyEqual),
  notEqual: comparing('!=', (a, b) => !isLooselyEqual(a, b)),
  strictEqual: comparing('===', Object.is),
  notStrictEqual: comparing('!==', (a, b) => !Object.is(a, b)),
  deepEqual: comparing('is like', isAlike),
  deepStrictEqual: comparing('is like', isAlike),
})
