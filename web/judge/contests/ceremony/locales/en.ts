export const en = {
  ceremony: {},
}
