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
    madeBy: 'By @{{username}}',
    usedOn: 'Last used {{date}}',
    unused: 'Never used',
    doubts: {
      maker_demoted: 'The admin who made this key has since been demoted.',
      maker_suspended: 'The admin who made this key has since been suspended.',
      maker_deleted: 'The account that made this key has since been deleted.',
      maker_reset: 'The password of the admin who made this key has since been reset.',
    },
    doubtAdvice:
      'It still works. If someone may have a copy who should not, give the app a new key and revoke this one.',
    revoke: 'Revoke',
    revokeNamed: 'Revoke {{name}}',
    revokeTitle: 'Revoke “{{name}}”?',
    revokeMessage: 'The key and every token that it issued stop working at once. The app’s users and their posts stay.',
    revoked: 'The key is revoked',
  },
}
