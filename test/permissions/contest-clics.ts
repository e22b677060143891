import { feedForm, pastContest } from '../harness/clics.ts'
import { BY_ROLE } from './expected.ts'

export const cases = {
  'POST /contests/import': {
    expected: BY_ROLE(201),
    ownerRole: 'setter',
    arrange: () => ({ body: () => feedForm(pastContest()) }),
  },
}
