export const en = {
  accounts: {},
}
