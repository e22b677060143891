export const en = {
  working: {},
}
