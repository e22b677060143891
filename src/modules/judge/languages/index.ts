export { LANGUAGES, languageOfFile } from './catalogue.ts'
export { discoverLanguage, type LanguageStatus, unavailable } from './discovery.ts'
export type { Language } from './language.ts'
export { type Program, type Runner, type Runtime, withCompiled } from './runtime.ts'
