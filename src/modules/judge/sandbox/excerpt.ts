import type { Output } from './sandbox.ts'

const CUT_MARK = '\n[…]'

/** The beginning of an output as text that is safe to store, without the workspace's path. */
export async function excerptOf(output: Output, maxBytes: number, workspacePath: string): Promise<string> {
  const bytes = await readBytes(output, 0, maxBytes)
  const isCut = output.sizeBytes > maxBytes
  // As part of a stream, a character that the cut has split is dropped rather than garbled.
  const decoded = new TextDecoder().decode(bytes, { stream: isCut })
  const text = decoded.replaceAll(`${workspacePath}/`, '').replaceAll(workspacePath, '.').replaceAll('\0', '\uFFFD')
  return isCut ? withoutTrailingPartOf(workspacePath, text) + CUT_MARK : text
}

export async function tailOf(output: Output, maxBytes: number): Promise<string> {
  return new TextDecoder().decode(await readBytes(output, Math.max(0, output.sizeBytes - maxBytes), maxBytes))
}

async function readBytes(output: Output, position: number, maxBytes: number): Promise<Uint8Array> {
  const bytes = new Uint8Array(Math.min(maxBytes, output.sizeBytes - position))
  return bytes.length === 0 ? bytes : bytes.subarray(0, await output.read(bytes, position))
}

function withoutTrailingPartOf(path: string, text: string): string {
  for (let length = path.length; length > 0; length--) {
    if (text.endsWith(path.slice(0, length))) return text.slice(0, -length)
  }
  return text
}
