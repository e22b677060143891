import { readFileSync, writeFileSync } from 'node:fs'

/** yazl refuses to write a bad zip, so a good one is changed afterwards. */
export async function patched(zip, change) {
  const path = await zip
  writeFileSync(path, change(readFileSync(path)))
  return path
}

export const replacing = (from, to) => (bytes) =>
  Buffer.from(bytes.toString('latin1').replaceAll(from, Buffer.from(to).toString('latin1')), 'latin1')

export const inDirectory = (change) => (bytes) => {
  const signature = Buffer.from('PK\x01\x02')
  for (let at = bytes.indexOf(signature); at >= 0; at = bytes.indexOf(signature, at + 1)) change(bytes.subarray(at))
  return bytes
}

/** Each compressed file claims this size. */
export const declaring = (bytes) =>
  inDirectory((header) => header.readUInt16LE(10) === 8 && header.writeUInt32LE(bytes, 24))

export const withEntryCount = (count) => (bytes) => {
  bytes.writeUInt16LE(count, bytes.length - 12)
  return bytes
}

/** Puts these bytes in the names, and drops the flag that says that they are UTF-8. */
export const namedIn = (from, to) => (bytes) =>
  inDirectory((header) => header.writeUInt16LE(0, 8))(replacing(from, to)(bytes))
