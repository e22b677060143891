export const parts: object[] = Object.values(
  import.meta.glob('../**/site-texts/locales/ja.ts', { eager: true, import: 'ja' }),
)
