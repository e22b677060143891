import { parseText } from '../../../src/contracts/feed/text.ts'

export interface TypedMention {
  /** Where its @ is. */
  start: number
  /** Where the word ends, which may be past the caret. */
  end: number
  /** What lies between the @ and the caret. It may be part of a display name, in any script. */
  query: string
}

const BEFORE_CARET = /[@＠]([\p{L}\p{N}_.-]{1,32})$/u
const ANY_NAME = 'name'

/** The name that is being typed at the caret, unless a name there would be no mention, as in code or a mail address. */
export function findTypedMention(text: string, caret: number): TypedMention | undefined {
  const query = BEFORE_CARET.exec(text.slice(Math.max(0, caret - 80), caret))?.[1]
  if (!query) return undefined
  const start = caret - query.length - 1
  const end = caret + text.slice(caret).search(/[^\w.-]|[.-]+(?![\w.-])|$/)
  const typed = { start, end, query }
  let offset = 0
  for (const token of parseText(completeMention(text, typed, ANY_NAME).text)) {
    if (offset === start && token.type === 'mention') return typed
    offset += token.source.length
  }
  return undefined
}

export function completeMention(text: string, typed: TypedMention, username: string): { text: string; caret: number } {
  const before = `${text.slice(0, typed.start)}@${username} `
  return { text: before + text.slice(typed.end).replace(/^ /, ''), caret: before.length }
}
