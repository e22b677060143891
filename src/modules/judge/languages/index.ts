export { LANGUAGES, languageOfFile } from './catalogue.ts'
export { type Discovery, discoverLanguage, type LanguageStatus, recallLanguage, unavailable } from './discovery.ts'
export type { Language } from './language.ts'
export { COMPILE_MEMORY_KB, type Program, type Runner, type Runtime, withCompiled } from './runtime.ts'
