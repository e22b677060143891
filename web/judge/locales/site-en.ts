export const parts: object[] = Object.values(
  import.meta.glob('../**/site-texts/locales/en.ts', { eager: true, import: 'en' }),
)
