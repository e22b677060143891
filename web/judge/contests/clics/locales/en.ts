export const en = {
  clics: {},
}
