import { Buffer } from './buffer.ts'
import type { Sketch } from './host.ts'

const MAX_BUFFER_BYTES = 50

export interface Bounds {
  depth: number
  maxArrayLength: number
}

export function sketchOf(value: unknown, bounds: Bounds, ancestors: unknown[] = []): Sketch {
  if (typeof value === 'number') return { kind: 'number', text: Object.is(value, -0) ? '-0' : String(value) }
  if (typeof value === 'bigint') return { kind: 'bigint', text: String(value) }
  if (typeof value === 'symbol') return { kind: 'symbol', text: value.description ?? '' }
  if (Object(value) !== value) return { kind: 'plain', value }
  if (ancestors.includes(value)) return { kind: 'ancestor', depth: ancestors.indexOf(value) }
  const text = wholeText(value)
  if (text !== undefined) return { kind: 'shown', text }

  const object = value as object
  // Past the depth, it matters only whether there is anything inside.
  const isTooDeep = ancestors.length > bounds.depth
  const inner = (part: unknown): Sketch => sketchOf(isTooDeep ? 0n : part, bounds, [...ancestors, value])
  const isCollection = object instanceof Map || object instanceof Set
  const typedName = ArrayBuffer.isView(object) && Reflect.get(object, Symbol.toStringTag)
  const isList = Array.isArray(object) || typedName
  const size = isCollection ? object.size : isList ? Reflect.get(object, 'length') : 0
  // One more than is shown, since Node looks at it to choose the alignment.
  const shown = Math.min(size, bounds.maxArrayLength + 1)
  const entries: [Sketch, Sketch][] = []
  for (const [key, item] of isCollection ? object.entries() : []) {
    if (entries.length < shown) entries.push([inner(key), inner(object instanceof Map ? item : null)])
  }
  const keys = size > shown && isList ? Array.from({ length: shown }, (_, index) => `${index}`) : Object.keys(object)
  return {
    kind: 'object',
    base: typedName || (isList ? 'Array' : object instanceof Map ? 'Map' : isCollection ? 'Set' : 'Object'),
    className: Object.getPrototypeOf(object)?.constructor?.name ?? null,
    size,
    entries,
    properties: keys.filter((key) => key in object).map((key) => [key, inner(Reflect.get(object, key))]),
  }
}

function wholeText(value: unknown): string | undefined {
  if (typeof value === 'function') {
    const isClass = /^class\b/.test(Function.prototype.toString.call(value))
    if (isClass) return `[class ${value.name || '(anonymous)'}]`
    return `[${value.constructor.name}${value.name ? `: ${value.name}` : ' (anonymous)'}]`
  }
  if (value instanceof Error) return `${value}\n${ownFrames(value.stack ?? '')}`.trimEnd()
  if (value instanceof Date) return value.toJSON() ?? 'Invalid Date'
  if (value instanceof RegExp) return String(value)
  if (!(value instanceof Buffer)) return undefined
  const bytes = Array.from(value.subarray(0, MAX_BUFFER_BYTES), (byte) => byte.toString(16).padStart(2, '0'))
  const more = value.length - bytes.length
  return `<Buffer ${bytes.join(' ')}${more > 0 ? ` ... ${more} more byte${more > 1 ? 's' : ''}` : ''}>`
}

/** The first ten, as in Node. */
function ownFrames(stack: string): string {
  return stack
    .split('\n', 20)
    .filter((frame) => !frame.includes('node:internal'))
    .slice(0, 10)
    .join('\n')
}
