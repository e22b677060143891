/** Text that is already behind apostrophes gets one more, so that taking one off always gives back what was written. */
const FORMULA = /^['\s]*[=+\-@＝＋－＠]/

/** An apostrophe makes a spreadsheet show the cell as text instead of running it. */
export function escapeFormula(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text
}

export function unescapeFormula(text: string): string {
  return text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text
}
