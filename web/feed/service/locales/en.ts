export const en = {
  serviceKeys: {
    description:
      'With a service key, another app makes its own users here and uses the feed for them. It can also change anyone’s follows and blocks. It opens neither the other modules nor the admin pages.',
    none: 'No service keys',
    noneHint: 'Make one when another app is to use this feed as its back end.',
    new: 'New service key',
    name: 'Name',
    nameHint: 'The app that will hold the key.',
    create: 'Create key',
    yourKey: 'Service key',
    shownOnce: 'Copy it now: it is not shown again. Keep it on the app’s server, never in a page or a mobile app.',
    createdOn: 'Created {{date}}',
    revoke: 'Revoke',
    revokeNamed: 'Revoke {{name}}',
    revokeTitle: 'Revoke “{{name}}”?',
    revokeMessage: 'The key and every token that it issued stop working at once. The app’s users and their posts stay.',
    revoked: 'The key is revoked',
  },
}
