export const en = {
  jury: {},
}
