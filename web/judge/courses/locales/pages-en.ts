export const parts: object[] = Object.values(import.meta.glob('../*/locales/en.ts', { eager: true, import: 'en' }))
