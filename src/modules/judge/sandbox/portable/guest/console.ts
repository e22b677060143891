import { write } from './files.ts'
import { host } from './host.ts'
import { sketchOf } from './sketch.ts'

export function inspect(
  value: unknown,
  options: { depth?: number | null; maxArrayLength?: number | null } = {},
): string {
  if (typeof value === 'number') return Object.is(value, -0) ? '-0' : String(value)
  if (typeof value === 'bigint') return `${value}n`
  if (typeof value === 'boolean' || value === undefined || value === null) return String(value)
  const { depth = 2, maxArrayLength = 100 } = options
  const bounds = {
    depth: depth ?? Number.POSITIVE_INFINITY,
    maxArrayLength: maxArrayLength ?? Number.POSITIVE_INFINITY,
  }
  return host('inspect', sketchOf(value, bounds), options)
}

function asNumber(convert: (value: never) => number): (value: unknown) => string {
  return (value) =>
    inspect(typeof value === 'bigint' ? value : typeof value === 'symbol' ? Number.NaN : convert(value as never))
}

const SPECIFIERS: Record<string, (value: unknown) => string> = {
  s(value) {
    if (typeof value === 'number' || typeof value === 'bigint') return inspect(value)
    if (typeof value !== 'object' || value === null) return String(value)
    const isBuiltIn = !value.toString || String(value.toString).includes('[native code]')
    return isBuiltIn ? inspect(value, { depth: 0 }) : String(value)
  },
  d: asNumber(Number),
  i: asNumber((value) => Number.parseInt(value, 10)),
  f: (value) => inspect(Number.parseFloat(String(value))),
  j: (value) => JSON.stringify(value),
  o: (value) => inspect(value, { depth: 4 }),
  O: (value) => inspect(value),
  c: () => '',
}

export function format(...args: unknown[]): string {
  const [first] = args
  if (args.length === 1) return typeof first === 'string' ? first : inspect(first)
  if (typeof first === 'string' && first.includes('%')) {
    args[0] = first.replace(/%([%sdifjoOc])/g, (whole, letter) => {
      if (letter === '%') return '%'
      return args.length > 1 ? `${SPECIFIERS[letter]?.(args.splice(1, 1)[0])}` : whole
    })
  }
  return args.map((value) => (typeof value === 'string' ? value : inspect(value))).join(' ')
}

function printerTo(index: number): (...args: unknown[]) => void {
  return (...args) => write(index, `${format(...args)}\n`)
}

const [log, error] = [printerTo(1), printerTo(2)]
const startTimes = new Map<string, number>()

export const console = {
  ...{ log, info: log, debug: log, error, warn: error, trace: error },
  dir: (...args: Parameters<typeof inspect>) => log(inspect(...args)),
  assert: (holds: unknown, ...args: unknown[]) =>
    holds || error(`Assertion failed${args.length > 0 ? `: ${format(...args)}` : ''}`),
  time: (label = 'default') => void startTimes.set(label, host('now')),
  timeEnd: (label = 'default') => log(`${label}: ${(host('now') - (startTimes.get(label) ?? 0)).toFixed(3)}ms`),
}
