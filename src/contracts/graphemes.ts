const segmenter = new Intl.Segmenter('en')
const WINDOW_LENGTH = 128

/**
 * Counts what a reader sees as characters, and stops at `atMost`. Node 20 copies the whole input for each segment, which
 * takes over 100 ms on 64 KiB, so the text is read through a small window that begins at a boundary.
 */
export function countGraphemes(text: string, atMost: number): number {
  let count = 0
  let start = 0
  let length = WINDOW_LENGTH
  while (start < text.length && count < atMost) {
    const splitsPair = (text.codePointAt(start + length - 1) ?? 0) > 0xffff
    const end = start + length + (splitsPair ? 1 : 0)
    let read = 0
    for (const { segment } of segmenter.segment(text.slice(start, end))) {
      const mayGoOn = end < text.length && start + read + segment.length === end
      if (mayGoOn || read >= WINDOW_LENGTH) break
      read += segment.length
      count++
    }
    start += read
    length = read === 0 ? length * 2 : WINDOW_LENGTH
  }
  return Math.min(count, atMost)
}
