import { invalidFields, type Refusal } from '../../../contracts/errors.ts'
import { type ImageSize, MAX_IMAGE_PIXELS, MAX_IMAGE_SIDE } from '../../../contracts/feed/media.ts'
import { createTurns } from '../../../platform/overload.ts'
import type { ImageKind } from './tables.ts'

export interface EncodedImage extends Record<ImageSize, Buffer> {
  width: number
  height: number
}

const SHAPES = {
  post: { full: 2048, preview: 800, fit: 'inside' },
  avatar: { full: 400, preview: 96, fit: 'cover' },
} as const

/** JPEG, PNG, GIF, WebP and AVIF. No other decoder, such as that of SVG, ever sees an upload. */
const SIGNATURE = /^(?:ffd8ff|89504e470d0a1a0a|474946383[79]61|52494646.{8}57454250|.{8}66747970617669(?:66|73))/

/** Decoding shares Node's four worker threads with files and passwords, and a large image takes 200 MB. */
const inTurn = createTurns('images', 2, 30)
const TIMEOUT = { seconds: 20 }

function notAnImage(): Refusal {
  const message = 'This is not a whole JPEG, PNG, WebP, GIF or AVIF image'
  return invalidFields({ field: 'file', code: 'not_an_image', message })
}

function checkDimensions(width: number, height: number): void {
  if (width * height <= MAX_IMAGE_PIXELS && Math.max(width, height) <= MAX_IMAGE_SIDE) return
  const message = `${width} × ${height} is too large: use at most ${MAX_IMAGE_PIXELS} pixels, and ${MAX_IMAGE_SIDE} on a side`
  throw invalidFields({ field: 'file', code: 'too_many_pixels', message, limit: MAX_IMAGE_PIXELS })
}

/** Draws the pixels again, upright and in sRGB, as WebP. Nothing else of the file is kept. */
export async function encodeImage(bytes: Buffer, kind: ImageKind): Promise<EncodedImage> {
  if (!SIGNATURE.test(bytes.toString('hex', 0, 12))) throw notAnImage()
  const { default: sharp } = await import('sharp')
  const refuse = (): never => {
    throw notAnImage()
  }
  // Reads only the header.
  const header = await sharp(bytes, { limitInputPixels: false }).metadata().catch(refuse)
  checkDimensions(header.width, header.height)

  const { full, preview, fit } = SHAPES[kind]
  const within = (side: number) => ({ width: side, height: side, fit, withoutEnlargement: kind === 'post' })
  return inTurn(async () => {
    const { data, info } = await sharp(bytes, { limitInputPixels: MAX_IMAGE_PIXELS, failOn: 'error' })
      .timeout(TIMEOUT)
      .autoOrient()
      .resize(within(full))
      .toColourspace('srgb')
      .raw({ depth: 'uchar' })
      .toBuffer({ resolveWithObject: true })
      .catch(refuse)
    const { width, height, channels } = info
    const draw = (side: number): Promise<Buffer> =>
      sharp(data, { raw: { width, height, channels } })
        .resize(within(side))
        .webp({ quality: 82, smartSubsample: true })
        .toBuffer()
    return { width, height, full: await draw(full), preview: await draw(preview) }
  })
}
