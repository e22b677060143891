export const en = {
  assignments: {},
}
