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
const namespaces = new Set<string>()
/** A namespace may come in parts, so that a page's texts load with the page. */
const parts = new Map<Locales, { namespace: string; loaded: Set<Language> }>()

function isLanguage(code: string | null | undefined): code is Language {
  return Object.hasOwn(LANGUAGES, code ?? '')
}

async function load(language: Language): Promise<void> {
  const absent = [...parts].filter(([, { loaded }]) => !loaded.has(language))
  await Promise.all(
    absent.map(async ([locales, { namespace, loaded }]) => {
      for (const texts of [await locales[language]()].flat())
        i18next.addResourceBundle(language, namespace, texts, true)
      loaded.add(language)
    }),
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
  for (const [namespace, locales] of Object.entries(byNamespace)) {
    namespaces.add(namespace)
    if (!parts.has(locales)) parts.set(locales, { namespace, loaded: new Set() })
  }
  return load(i18next.language as Language)
}

/** Makes a function that awaits a page's script together with these texts, so that the first page needs neither. */
export function loadingWith(namespace: string, locales: Locales): <Script>(script: Promise<Script>) => Promise<Script> {
  return async (script) => (await Promise.all([script, addLocales({ [namespace]: locales })]))[0]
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
  const ns = namespace ?? [...namespaces]
  const translate = i18next.t as (key: string, options: object) => string
  return translate(key, { ...values, ns, defaultValue: '' }) || undefined
}
