import i18next from 'i18next'
import { initReactI18next, useTranslation } from 'react-i18next'
import { readStored, writeStored } from './storage.ts'

/** Each in its own words. */
export const LANGUAGES = { en: 'English', ja: '日本語' } as const
export type Language = keyof typeof LANGUAGES

/** The Japanese twin of an English locale: the same keys, less the singular forms, which Japanese lacks. */
export type Translation<English> = {
  [Key in keyof English as Key extends `${string}_one` ? never : Key]: English[Key] extends string
    ? string
    : Translation<English[Key]>
}

export type Locales<Texts = object> = Record<Language, () => Promise<Texts>>

const STORAGE_KEY = 'tokiba:language'
const namespaces = new Map<string, Locales>()

function isLanguage(code: string | null | undefined): code is Language {
  return Object.hasOwn(LANGUAGES, code ?? '')
}

async function load(language: Language): Promise<void> {
  const absent = [...namespaces].filter(([name]) => !i18next.hasResourceBundle(language, name))
  await Promise.all(
    absent.map(async ([name, locales]) => i18next.addResourceBundle(language, name, await locales[language]())),
  )
}

export async function initLanguage(): Promise<void> {
  const preferred = [readStored(STORAGE_KEY), ...navigator.languages.map((tag) => tag.split('-')[0])]
  const lng = preferred.find(isLanguage) ?? 'en'
  document.documentElement.lang = lng
  await i18next.use(initReactI18next).init({
    lng,
    fallbackLng: false,
    ns: [],
    defaultNS: 'shell',
    resources: {},
    // React escapes.
    interpolation: { escapeValue: false },
    react: { useSuspense: false },
  })
}

/** Fetches only the reader's language. */
export function addLocales(byNamespace: Record<string, Locales>): Promise<void> {
  for (const [name, locales] of Object.entries(byNamespace)) namespaces.set(name, locales)
  return load(i18next.language as Language)
}

export async function chooseLanguage(language: Language): Promise<void> {
  await load(language)
  writeStored(STORAGE_KEY, language)
  document.documentElement.lang = language
  await i18next.changeLanguage(language)
}

export function useLanguage(): Language {
  return useTranslation().i18n.language as Language
}

/** For a key that is known only at run time. Looks in one namespace, or else in all. */
export function findText(key: string, values: object = {}, namespace?: string): string | undefined {
  const ns = namespace ?? [...namespaces.keys()]
  const translate = i18next.t as (key: string, options: object) => string
  return translate(key, { ...values, ns, defaultValue: '' }) || undefined
}
