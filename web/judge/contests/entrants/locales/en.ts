export const en = {
  entrants: {},
}
