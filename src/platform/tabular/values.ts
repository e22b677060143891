const BLANK = /^(|-+|[–—]|#?n\/?a|null|nil|none|nan|\\n|never|なし|0000-00-00( 00:00:00)?)$/i
const WHOLE_NUMBER = /^\+?(\d+|\d{1,3}([,.'’ ])(?:\d{2,3}\2)*\d{3})(?:[.,]00?)?$/
const SCIENTIFIC = /^\d([.,]\d+)?e\+?\d\d?$/i
const YES = /^(true|t|yes|y|on|1|x|✓|wahr|vrai|verdadero|はい)$/i
const NO = /^(false|f|no|n|off|0|falsch|faux|falso|いいえ)$/i

/** Empty, or what people and programs write for "nothing" where a number or a date belongs. */
export function isBlank(cell: string): boolean {
  return BLANK.test(cell)
}

function writtenOut(scientific: string): string {
  const value = Number(scientific.replace(',', '.'))
  return Number.isInteger(value) ? String(value) : ''
}

/** A count has no fraction, so `1,234` and `1.234` are both above a thousand. */
export function readCount(cell: string): number | undefined {
  const text = cell.normalize('NFKC')
  const digits = WHOLE_NUMBER.exec(SCIENTIFIC.test(text) ? writtenOut(text) : text)?.[1]?.replace(/\D/g, '')
  return digits && digits.length <= 15 ? Number(digits) : undefined
}

export function readFlag(cell: string): boolean | undefined {
  const text = cell.normalize('NFKC')
  if (YES.test(text)) return true
  return NO.test(text) ? false : undefined
}
