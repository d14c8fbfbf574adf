import { pictureIn } from '@stockpot/cooklang'

/** The longer side, in pixels. A card is about 300 points wide, on a screen with two or three pixels to the point. */
const sides = { small: 640, large: 1600 }
/** Above any phone's camera. */
const MOST_PIXELS = 210_000_000
const MOST_SECONDS = 20

export type PictureSize = keyof typeof sides

/**
 * A JPEG that is upright, and has none of the original's metadata, such as where it was taken. Undefined for bytes that
 * are no picture. The work is done off the main thread.
 */
export async function resized(bytes: Uint8Array, size: PictureSize): Promise<Uint8Array | undefined> {
  // The decoder would also take SVG and other formats that have no place here.
  if (!pictureIn(bytes)) return undefined
  const { default: sharp } = await import('sharp')
  return sharp(bytes, { limitInputPixels: MOST_PIXELS, failOn: 'error' })
    .timeout({ seconds: MOST_SECONDS })
    .rotate()
    .resize(sides[size], sides[size], { fit: 'inside', withoutEnlargement: true })
    .flatten({ background: '#ffffff' })
    .jpeg({ quality: 76 })
    .toBuffer()
    .catch(() => undefined)
}
