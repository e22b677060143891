export const en = {
  marks: {},
}
