export interface TextPiece {
  text: string
  /** Where the piece begins in the whole text. */
  start: number
  isLink: boolean
}

// An address ends at a space, an invisible character, an emoji, or punctuation that is not ASCII. Japanese puts no
// space after one, so it also ends where hiragana follows ASCII directly: https://example.com/aを見て.
const ADDRESS =
  /(?<![a-z0-9])https?:\/\/(?:[!#-;=?-_a-z{-~]|(?!(?<=[a-z0-9])\p{Script=Hiragana})[\p{L}\p{M}\p{N}・])+/giu
const SENTENCE_MARKS = ".,:;!?'*"
const OPENER_OF: Record<string, string> = { ')': '(', ']': '[', '}': '{' }

/** Without the marks of the sentence around it. Brackets that the address itself opened stay. */
function trimAddress(address: string): string {
  const open: string[] = []
  let end = 0
  for (let index = 0; index < address.length; index++) {
    const character = address.charAt(index)
    if (character in OPENER_OF && open.pop() !== OPENER_OF[character]) break
    if (Object.values(OPENER_OF).includes(character)) open.push(character)
    else if (!SENTENCE_MARKS.includes(character)) end = index + 1
  }
  return address.slice(0, end)
}

/** One with a user name is left as text: `https://bank.example@evil.example` does not go where it seems to. */
function isPlainAddress(address: string): boolean {
  try {
    const { username, password } = new URL(address)
    return username === '' && password === ''
  } catch {
    return false
  }
}

/** Cuts a text into plain pieces and http or https addresses. Joined, the pieces are the text again. */
export function findLinks(text: string): TextPiece[] {
  const pieces: TextPiece[] = []
  const pattern = new RegExp(ADDRESS)
  let start = 0
  const cut = (end: number, isLink: boolean): void => {
    if (end > start) pieces.push({ text: text.slice(start, end), start, isLink })
    start = end
  }
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const address = trimAddress(match[0])
    pattern.lastIndex = match.index + address.length
    if (!isPlainAddress(address)) continue
    cut(match.index, false)
    cut(pattern.lastIndex, true)
  }
  cut(text.length, false)
  return pieces
}
