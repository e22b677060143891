export const en = {
  audited: { 'contest-import': 'Imported a past contest', 'leverage-import': 'Imported a Leverage database' },
}
