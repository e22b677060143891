import jsQR from 'jsqr'
import sharp from 'sharp'

/** Reads a PNG or an SVG with a decoder that shares no code with the encoder. */
export async function scanQr(image) {
  const { data, info } = await sharp(image)
    .toColourspace('srgb')
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true })
  return { text: jsQR(new Uint8ClampedArray(data), info.width, info.height)?.data, size: [info.width, info.height] }
}
