import { loadingWith } from '../../kit/i18n.ts'
import { withTexts as withJudgeTexts } from '../texts.ts'

const withOwnTexts = loadingWith('courses', {
  en: async () => (await import('./locales/pages-en.ts')).parts,
  ja: async () => (await import('./locales/pages-ja.ts')).parts,
})

export const withTexts = <Script>(script: Promise<Script>): Promise<Script> => withOwnTexts(withJudgeTexts(script))
