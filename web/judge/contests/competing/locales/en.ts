export const en = {
  competing: {},
}
