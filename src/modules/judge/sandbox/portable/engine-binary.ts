const HEADER_BYTES = 8
const EXPORT_SECTION = 7
const [TABLE, GLOBAL] = [1, 3]

/** The parts of WebAssembly that are used here, which Node's types leave out. */
export interface WasmApi {
  Module: new (bytes: Uint8Array) => object
  Instance: new <Exports>(module: object, imports: object) => { exports: Exports }
  Memory: new (pages: { initial: number; maximum: number }) => { buffer: ArrayBuffer; grow(pages: number): number }
}
export const wasm = (globalThis as unknown as { WebAssembly: WasmApi }).WebAssembly

export interface AddedExports {
  stack_pointer: { value: number }
  functions: { set(index: number, entry: unknown): void }
}

/** Compiles QuickJS with two more exports: its only global, which is the C stack's pointer, and its table of functions. */
export function compileEngine(binary: Uint8Array): object {
  const added = [...exportOf('stack_pointer', GLOBAL), ...exportOf('functions', TABLE)]
  for (let start = HEADER_BYTES; start < binary.length; ) {
    const size = readNumber(binary, start + 1)
    const end = size.next + size.value
    if (binary[start] === EXPORT_SECTION) {
      const count = readNumber(binary, size.next)
      const body = [...numberBytes(count.value + 2), ...binary.subarray(count.next, end), ...added]
      const section = Uint8Array.from([EXPORT_SECTION, ...numberBytes(body.length), ...body])
      return new wasm.Module(Buffer.concat([binary.subarray(0, start), section, binary.subarray(end)]))
    }
    start = end
  }
  throw new Error('the QuickJS binary has no exports')
}

/** A table takes only WebAssembly's own functions, so this passes `callback` through a module that exports its import. */
export function asRejectionTracker(
  callback: (context: number, promise: bigint, reason: bigint, isHandled: number) => void,
): unknown {
  const [i32, i64] = [0x7f, 0x7e]
  const sections = [
    [1, 1, 0x60, 5, i32, i64, i64, i32, i32, 0],
    [2, 1, ...nameBytes('host'), ...nameBytes('track'), 0, 0],
    [EXPORT_SECTION, 1, ...exportOf('track', 0)],
  ].flatMap(([id = 0, ...body]) => [id, body.length, ...body])
  const module = new wasm.Module(Uint8Array.from([0, ...Buffer.from('asm'), 1, 0, 0, 0, ...sections]))
  return new wasm.Instance<{ track: unknown }>(module, { host: { track: callback } }).exports.track
}

/** Of the first item of its kind. */
function exportOf(name: string, kind: number): number[] {
  return [...nameBytes(name), kind, 0]
}

function nameBytes(name: string): number[] {
  return [name.length, ...Buffer.from(name)]
}

/** Unsigned LEB128, as are `numberBytes`. */
function readNumber(bytes: Uint8Array, position: number): { value: number; next: number } {
  const byte = bytes[position] ?? 0
  if (byte < 128) return { value: byte, next: position + 1 }
  const rest = readNumber(bytes, position + 1)
  return { value: byte - 128 + 128 * rest.value, next: rest.next }
}

function numberBytes(value: number): number[] {
  return value < 128 ? [value] : [128 + (value % 128), ...numberBytes(Math.floor(value / 128))]
}
