export const en = {
  setup: {},
}
