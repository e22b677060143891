const MAX_HOST_LENGTH = 253

const START = /(?<![A-Za-z\d@＠#＃$])(?:https?:\/\/|(?<![./_-])(?=www\.))/iy
const HOST = /^[\p{L}\p{N}\p{M}_.-]+/u
/** Japanese and Chinese put no space after a link, so a host ends where such letters follow a Latin ending. */
const HOST_BEFORE_WORDS = /^.*?\.[A-Za-z]{2,}(?=[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Hang}\p{scx=Thai}])/u
const LABEL = /^[^_-](?:.*[^_-])?$/u
const ENDING = /^(?:[\p{L}\p{M}]{2,}|xn--[a-z\d-]+)$/iu
const IPV4 = /^\d{1,3}(?:\.\d{1,3}){3}$/
/** Bounded, or a text of many unfinished links and thousands of accents would be read to its end once for each. */
const REST = /(?::\d+)?(?:[/?#][\w\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}–!#$%&'()*+,./:;=?@[\]|~^-]{0,2000})?/uy
const OPENER = { ')': '(', ']': '[' }
const FINAL_MARKS = ".,:;!?'*|^–"

function readHost(text: string): string | undefined {
  const letters = HOST.exec(text)?.[0] ?? ''
  const host = HOST_BEFORE_WORDS.exec(letters)?.[0] ?? letters.replace(/\.\..*|\.$/, '')
  // What stands before an @ only looks like the host.
  if (host.length > MAX_HOST_LENGTH || /^(?::[^\s/@]*)?@/.test(text.slice(host.length))) return undefined
  if (host === 'localhost' || IPV4.test(host)) return host
  const labels = host.split('.')
  const [ending = '', name = '_'] = [labels.at(-1), labels.at(-2)]
  return ENDING.test(ending) && !name.includes('_') && labels.every((label) => LABEL.test(label)) ? host : undefined
}

/** Ends before a bracket that has no partner, and before the sentence's own punctuation. */
function trimEnd(rest: string): string {
  const open: number[] = []
  let end = 0
  for (; end < rest.length; end++) {
    const character = rest.charAt(end)
    if (character === '(' || character === '[') open.push(end)
    else if (character === ')' || character === ']') {
      if (rest[open.at(-1) ?? -1] !== OPENER[character]) break
      open.pop()
    }
  }
  end = open[0] ?? end
  while (end > 0 && FINAL_MARKS.includes(rest.charAt(end - 1))) end--
  return rest.slice(0, end)
}

/** The link that begins at `at` with `http://`, `https://` or `www.`, if it is one. */
export function readLink(text: string, at: number): { source: string; href: string } | undefined {
  START.lastIndex = at
  const scheme = START.exec(text)?.[0]
  if (scheme === undefined) return undefined
  const hostAt = at + scheme.length
  const host = readHost(text.slice(hostAt, hostAt + 2 * MAX_HOST_LENGTH))
  if (!host || (!scheme && host.split('.').length < 3)) return undefined
  REST.lastIndex = hostAt + host.length
  const source = scheme + host + trimEnd(REST.exec(text)?.[0] ?? '')
  try {
    return { source, href: new URL(scheme ? source : `https://${source}`).href }
  } catch {
    return undefined
  }
}
