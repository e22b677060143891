export const en = {
  clics: {
    connect: 'Connect the ICPC tools',
    connectHint:
      'The resolver, the Contest Data Server and other tools follow this contest through the Contest API, version 2023-06.',
    address: 'Contest address',
    copy: 'Copy: {{what}}',
    login:
      'Give a tool the username and password of a judge or organiser, or an API key as the password, and it sees frozen verdicts and sources. With any other login, or none, it sees what spectators see.',
    resolver: 'Command for the resolver',
    notFinalized: 'The ICPC resolver needs a finalised contest. Awards appear in the API from then on, too.',
    files: 'Download',
    filesHint: 'The contest as it stands, for an archive or for a tool that reads files.',
    view: 'Whose view',
    juryView: 'Jury',
    publicView: 'Spectators',
    juryViewHint: 'With frozen verdicts, hidden teams and private clarifications. Do not publish these files.',
    publicViewHint: 'Without frozen verdicts, hidden teams or private clarifications.',
    downloadFeed: 'Download the event feed',
    import: 'Import a past contest',
    importHint:
      'Its teams, runs and recorded verdicts become a public contest, which everyone can see. Statements, sources and clarifications are not imported.',
    feed: 'Event feed',
    feedHint: 'A CLICS event-feed.ndjson of up to {{limit}}, gzipped or not.',
    choose: 'Choose a file',
    chooseFirst: 'Choose a file first.',
    tooLarge: 'The file is larger than {{limit}}. Gzip it.',
    unfinished: 'Unfinished: take the feed even if it stops before the contest ends',
    importSubmit: 'Import',
    imported: 'Imported {{title}}',
    alreadyThere: 'You had already imported {{title}}',
    counts: 'Teams: {{teams}}. Problems: {{problems}}. Runs: {{runs}}.',
    pending_one: '{{count}} run has no verdict in the feed, and stays pending.',
    pending_other: '{{count}} runs have no verdict in the feed, and stay pending.',
    skipped_one:
      "{{count}} submission was left out: it is outside the contest's time, or of a deleted team or problem.",
    skipped_other:
      "{{count}} submissions were left out: they are outside the contest's time, or of a deleted team or problem.",
    open: 'Open the contest',
  },
  errors: { event_feed_invalid: 'The feed cannot be imported. {{detail}}' },
}
