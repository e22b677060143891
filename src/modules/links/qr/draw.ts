import { encode } from 'uqr'
import { invalidFields } from '../../../contracts/errors.ts'
import type { QrQuery } from '../../../contracts/links/qr.ts'
import { type Cells, QUIET_ZONE, toSvg } from '../../../contracts/qr-svg.ts'
import { createTurns } from '../../../platform/overload.ts'

/** Drawing shares Node's four worker threads with files, passwords and token checks. */
const inTurn = createTurns('qr_codes', 1, 200)

/** Scanners lose a code whose cells are single pixels. */
const MIN_CELL_PIXELS = 2

/** What the largest code holds at each level. Only an imported key can come near it. */
const MAX_BYTES = { L: 2953, M: 2331, Q: 1663, H: 1273 }

/** Each cell is a whole number of pixels wide, and what is left of the size widens the margin. */
async function toPng(cells: Cells, size: number): Promise<Buffer> {
  // Its native library takes memory that a server which draws no PNG can keep.
  const { default: sharp } = await import('sharp')
  const side = cells.length
  const drawn = side * Math.max(MIN_CELL_PIXELS, Math.floor(size / side))
  const spare = Math.max(0, size - drawn)
  const before = Math.floor(spare / 2)
  const pixels = Uint8Array.from(cells.flat(), (isDark) => (isDark ? 0 : 255))
  return sharp(pixels, { raw: { width: side, height: side, channels: 1 } })
    .resize(drawn, drawn, { kernel: 'nearest' })
    .extend({ top: before, left: before, bottom: spare - before, right: spare - before, background: '#fff' })
    .toColourspace('b-w')
    .png()
    .toBuffer()
}

export async function drawQr(text: string, { format, size, error_correction }: QrQuery): Promise<Buffer> {
  if (Buffer.byteLength(text) > MAX_BYTES[error_correction]) {
    throw invalidFields({
      field: 'error_correction',
      code: 'invalid',
      message: 'This link is too long for a QR code at this level',
    })
  }
  const { data } = encode(text, { ecc: error_correction, border: QUIET_ZONE })
  return format === 'svg' ? Buffer.from(toSvg(data, size)) : inTurn(() => toPng(data, size))
}
