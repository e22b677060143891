export const en = {
  places: {
    stats: 'Statistics',
    domains: 'Domains',
    transfer: 'Import and export',
    reports: 'Reports',
    plans: 'Plans',
  },
}
