export const en = {
  notices: {
    'contest-question': 'A question is waiting in {{contest}}.',
    'contest-message': 'The jury of {{contest}} has a message for you.',
  },
}
