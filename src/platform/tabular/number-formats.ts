import { DAY_MS } from '../clock.ts'

const EXCEL_EPOCH_MS = Date.UTC(1899, 11, 30)
const DAYS_TO_1904 = 1462
const LAST_DAY = 2_958_465
const TOKEN = /"[^"]*"|\\.|\[[^\]]*\]|[_*].|./gs

/** Those of Excel's built-in formats that are dates, the Japanese ones included. */
export function builtInFormat(id: number): string {
  const isDate = (id >= 14 && id <= 17) || id === 22 || (id >= 27 && id <= 31) || (id >= 50 && id <= 58)
  return isDate ? 'yyyy-mm-dd' : 'General'
}

/** A format that is only digits, as for a birthday that serves as an id, is followed. */
function showDate(days: number, format: string): string {
  const date = new Date(EXCEL_EPOCH_MS + days * DAY_MS).toISOString().slice(0, 10)
  const [yyyy = '', mm = '', dd = ''] = date.split('-')
  const parts: Record<string, string> = { yyyy, yy: yyyy.slice(2), mm, dd }
  const runs = format.toLowerCase().match(/(.)\1*/gs) ?? []
  return runs.every((run) => run in parts) ? runs.map((run) => parts[run]).join('') : date
}

/**
 * A number as text. A whole one follows a format of digits and literals, so that `00000` and `"S"000-00` keep what the
 * sheet shows. A date becomes yyyy-mm-dd, and anything else its plain value.
 */
export function showNumber(stored: string, format: string, countsFrom1904 = false): string {
  const value = Number(stored)
  if (stored === '' || !Number.isFinite(value)) return stored
  const plain = Number.isSafeInteger(value) ? String(value) : String(Number(value.toPrecision(15)))
  const all: string[] = format.match(TOKEN) ?? []
  const tokens = all.slice(0, all.includes(';') ? all.indexOf(';') : undefined)
  if (tokens.some((token) => /^[ymd]$/i.test(token)) && value >= 0 && value <= LAST_DAY) {
    return showDate(Math.floor(value) + (countsFrom1904 ? DAYS_TO_1904 : 0), tokens.join(''))
  }
  const first = tokens.findIndex((token) => token === '0' || token === '#')
  if (first < 0 || !/^\d+$/.test(plain) || tokens.some((token) => /^[.,%/?@e]$/i.test(token))) return plain
  const digits = [...plain]
  let shown = ''
  for (const [at, token] of [...tokens.entries()].toReversed()) {
    if (token === '0' || token === '#') {
      shown = ((at === first ? digits.join('') : digits.pop()) || (token === '0' ? '0' : '')) + shown
    } else if (!/^[[_*]./s.test(token)) {
      shown = token.replace(/^"(.*)"$|^\\(.)$/s, '$1$2') + shown
    }
  }
  return shown
}
