export interface Choice {
  value: string
  label: string
}

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz']
const PAIRS = LETTERS.flatMap((first) => LETTERS.map((second) => first + second))

/** These have names, but no address is ever placed in them. */
const NOT_COUNTRIES = ['AC', 'CP', 'CQ', 'DG', 'EA', 'EU', 'EZ', 'IC', 'QO', 'TA', 'UN', 'XA', 'XB', 'ZZ']
const LONGER_LANGUAGES = [
  'en-gb',
  'en-us',
  'es-es',
  'es-mx',
  'fil',
  'fr-ca',
  'pt-br',
  'pt-pt',
  'zh-cn',
  'zh-hk',
  'zh-tw',
]

/** Without the codes that others have replaced, such as SU and iw. */
const CODES = {
  region: PAIRS.map((pair) => pair.toUpperCase()).filter(
    (code) => new Intl.Locale(`und-${code}`).region === code && !NOT_COUNTRIES.includes(code),
  ),
  language: [...PAIRS.filter((code) => new Intl.Locale(code).language === code), ...LONGER_LANGUAGES],
}

/** The countries or languages that the browser can name, and any that are `chosen`, in the reader's order. */
export function namedChoices(type: keyof typeof CODES, language: string, chosen: string[]): Choice[] {
  const names = new Intl.DisplayNames(language, { type, fallback: 'none', languageDisplay: 'standard' })
  function nameOf(code: string): string | undefined {
    try {
      return names.of(code)
    } catch {
      // The API takes tags that the browser calls malformed.
      return undefined
    }
  }
  const { compare } = new Intl.Collator(language)
  return [...new Set([...CODES[type].filter(nameOf), ...chosen])]
    .map((value) => ({ value, label: nameOf(value) ?? value }))
    .sort((a, b) => compare(a.label, b.label))
}
