export const parts: object[] = Object.values(import.meta.glob('../*/locales/ja.ts', { eager: true, import: 'ja' }))
