import type { Sketch } from './guest/host.ts'

const TYPED_ARRAYS = [
  ...[Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array],
  ...[Float32Array, Float64Array, BigInt64Array, BigUint64Array],
]

/** Builds a likeness of a program's value, for Node's own `inspect` to lay out. It holds none of the program's code. */
export function revive(sketch: Sketch, ancestors: object[] = []): unknown {
  switch (sketch.kind) {
    case 'plain':
      return sketch.value
    case 'number':
      return Number(sketch.text)
    case 'bigint':
      return BigInt(sketch.text)
    case 'symbol':
      return Symbol(sketch.text)
    case 'shown':
      return { [Symbol.for('nodejs.util.inspect.custom')]: () => String(sketch.text) }
    case 'ancestor':
      return ancestors[Number(sketch.depth)]
  }
  const { base, className, size, entries, properties } = sketch
  const likeness = emptyOf(base, size)
  const inner = (part: Sketch): unknown => revive(part, [...ancestors, likeness])
  if (className !== base)
    Object.setPrototypeOf(likeness, className === null ? null : prototypeNamed(className, likeness))
  for (const [key, value] of entries) {
    if (likeness instanceof Map) likeness.set(inner(key), inner(value))
    else if (likeness instanceof Set) likeness.add(inner(key))
  }
  // Those past the first hundred are only counted.
  for (let count = entries.length; count < size && (likeness instanceof Map || likeness instanceof Set); count++) {
    if (likeness instanceof Map) likeness.set({}, null)
    else likeness.add({})
  }
  for (const [key, value] of properties) {
    Object.defineProperty(likeness, key, { value: inner(value), enumerable: true, configurable: true, writable: true })
  }
  return likeness
}

function emptyOf(base: string, size: number): object {
  if (base === 'Array') return new Array(size)
  if (base === 'Map') return new Map()
  if (base === 'Set') return new Set()
  const Typed = TYPED_ARRAYS.find(({ name }) => name === base)
  return Typed ? new Typed(size) : {}
}

function prototypeNamed(name: string, likeness: object): object {
  const named = Object.defineProperty(class {}, 'name', { value: name })
  return Object.setPrototypeOf(named.prototype, Object.getPrototypeOf(likeness))
}
