export const en = {
  board: {},
}
