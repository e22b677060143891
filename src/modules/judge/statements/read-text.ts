import { readFile } from 'node:fs/promises'
import { decodeText } from '../../../contracts/decode-text.ts'

export async function readText(file: string): Promise<string> {
  return decodeText(await readFile(file))
}
