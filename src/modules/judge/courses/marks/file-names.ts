const MAX_CHARACTERS = 50
/** What a file system refuses or reads as a path, and what could make a name look like another. */
const UNSAFE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}/\\:*?"<>|]/gu
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³])\s*(\.|$)/i

/** One part of a path, which Windows, macOS and Linux all take as it is. */
export function safeName(text: string): string {
  const short = [...text.normalize('NFC').replace(UNSAFE, '_')].slice(0, MAX_CHARACTERS).join('')
  const name = short.replace(/^[\s.-]+|[\s.]+$/g, '')
  return name === '' || WINDOWS_DEVICE.test(name) ? `_${name}` : name
}

/** Returns the function that gives safe names, no two of which are the same, even where case is ignored. */
export function createNamer(): (text: string) => string {
  const taken = new Set<string>()
  return (text) => {
    const base = safeName(text)
    let name = base
    for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${base}~${number}`
    taken.add(name.toLowerCase())
    return name
  }
}
