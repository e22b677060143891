export const en = {
  desk: {},
}
