export const en = {
  similarity: {
    title: 'Similarity',
    hint: 'Finds submissions that share code, whatever their names, comments and layout. Nothing leaves this server, nobody is told, and no result changes.',
    pairName: '{{first}} and {{second}}',
    formerAuthor: 'Deleted account',
    check: {
      start: 'Check similarity',
      again: 'Check again',
      againTitle: 'Check again?',
      againHint:
        'The new check takes in later submissions and templates. It replaces these pairs, and links to them stop working.',
      never: 'Not checked yet. If you handed out code, add it as a template first, so that it is ignored.',
      running: 'Checking. You can leave this page meanwhile.',
      progress: '{{share}} checked',
      done: 'Checked on {{time}}. Later submissions are not included.',
      failed:
        'The check failed before its end, so these pairs are incomplete. Check again, or ask an admin to look at the failed job.',
    },
    problems: {
      none: 'No problems yet',
      noneHint: 'Add problems in the settings, and come back once there are submissions.',
      compared_one: '{{count}} submission compared',
      compared_other: '{{count}} submissions compared',
      pairs_one: '{{count}} pair',
      pairs_other: '{{count}} pairs',
      cut: 'Only the most similar are listed',
      templates: 'Templates: {{languages}}',
      noTemplate: 'No template',
    },
    templates: {
      open: 'Templates',
      title: 'Templates of {{problem}}',
      hint: "Paste any code that everyone was given. Matches with it are ignored, as are the editor's starter code and whatever most people wrote.",
      language: 'Language',
      source: 'Code',
      add: 'Add a template',
      remove: 'Remove',
      saved: 'Saved. The next check will use it.',
    },
    pairs: {
      title: 'Similar pairs',
      hint: 'A score is a reason to look, not proof of copying. Short or routine solutions can be alike by chance.',
      search: 'Search by name',
      problem: 'Problem',
      allProblems: 'All problems',
      none: 'No similar pairs',
      noneHint: {
        notYet: 'Pairs appear here as each problem is checked.',
        filtered: 'Try another name or problem.',
        found: 'No two submissions share much uncommon code. Check again when more have arrived.',
      },
    },
    pair: {
      back: 'All pairs',
      summary:
        '{{problem}} · {{score}} similar. Choose a match to see it on both sides. Templates and common code do not count.',
      matches: 'Matches',
      lines: 'Lines {{first}} and {{second}}',
      earlier: 'Earlier',
      later: 'Later',
      source: 'Source of {{name}}',
    },
  },
  errors: {
    similarity_running: 'A check is already running. Wait for it to end.',
    similar_pair_not_found: 'This pair is gone. A newer check may have replaced it.',
  },
}
