/**
 * Counts distinct 32-bit hashes. It holds a few as they are, and more as a HyperLogLog, whose standard error is
 * 1.04 / √4096 = 1.6%. Merging two gives exactly the sketch of their union.
 */
export interface Sketch {
  hashes: Set<number>
  registers: Uint8Array | undefined
}

export const EXACT_UP_TO = 500
const INDEX_BITS = 12
const REGISTERS = 2 ** INDEX_BITS
const MAX_RANK = 32 - INDEX_BITS + 1

export function emptySketch(): Sketch {
  return { hashes: new Set(), registers: undefined }
}

function toRegisters(sketch: Sketch): Uint8Array {
  if (sketch.registers) return sketch.registers
  sketch.registers = new Uint8Array(REGISTERS)
  for (const hash of sketch.hashes) addHash(sketch, hash)
  sketch.hashes.clear()
  return sketch.registers
}

export function addHash(sketch: Sketch, hash: number): void {
  const { registers } = sketch
  if (registers) {
    const index = hash >>> (32 - INDEX_BITS)
    registers[index] = Math.max(registers[index] as number, Math.min(Math.clz32(hash << INDEX_BITS) + 1, MAX_RANK))
  } else if (sketch.hashes.add(hash).size > EXACT_UP_TO) toRegisters(sketch)
}

/** Four bytes a hash, or one a register. The length tells which. */
export function encodeSketch({ hashes, registers }: Sketch): Uint8Array {
  if (registers) return registers
  const bytes = Buffer.allocUnsafe(4 * hashes.size)
  let offset = 0
  for (const hash of hashes) offset = bytes.writeUInt32BE(hash, offset)
  return bytes
}

export function mergeSketch(into: Sketch, encoded: Uint8Array): void {
  if (encoded.length === REGISTERS) {
    const registers = toRegisters(into)
    for (let at = 0; at < REGISTERS; at++) registers[at] = Math.max(registers[at] as number, encoded[at] as number)
    return
  }
  const view = new DataView(encoded.buffer, encoded.byteOffset)
  for (let offset = 0; offset < encoded.length; offset += 4) addHash(into, view.getUint32(offset))
}

/** The series σ of Ertl's estimator, which makes up for empty registers. */
function sigma(share: number): number {
  let sum = share
  for (let power = share ** 2, weight = 1; power > Number.EPSILON; power **= 2, weight *= 2) sum += power * weight
  return sum
}

/** After Otmar Ertl's improved estimator, which needs no table of biases and no switch between formulas. */
export function countDistinct({ hashes, registers }: Sketch): number {
  if (!registers) return hashes.size
  let empty = 0
  let sum = 0
  for (const rank of registers) {
    if (rank === 0) empty++
    else sum += 1 / (1 << rank)
  }
  return Math.round(REGISTERS ** 2 / (2 * Math.LN2) / (sum + REGISTERS * sigma(empty / REGISTERS)))
}
