export const en = {
  members: {},
}
