export const en = {
  audited: { 'contest-import': 'Imported a past contest' },
}
