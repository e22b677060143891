import { isAcknowledged } from '../history.ts'

/** Low, so that the scoreboard still changes late in a run. */
const RIGHT_SHARE = 0.15
const PROGRAMS = { AC: 'print(2 * int(input()))', WA: 'print(3 * int(input()))', RE: 'raise SystemExit(1)' }

export function judgeLoad({ call }, { people, contest }) {
  let serial = 0

  function submit(region, author, problem_id, deserves, prelude = '') {
    const source = `# ${++serial}\n${prelude}${PROGRAMS[deserves]}\n`
    const body = { problem_id, contest_id: contest.id, language: 'python', source }
    return call('submit', region, author, 'POST', '/submissions', body, { deserves })
  }

  async function compete({ dice, region, other }) {
    const [author, problem] = [dice.pick(people), dice.pick(contest.problems)]
    const sent = await submit(region, author, problem, dice.chance(RIGHT_SHARE) ? 'AC' : dice.pick(['WA', 'RE']))
    if (isAcknowledged(sent)) await call('read-own', other, author, 'GET', `/submissions/${sent.answer.id}`)
  }

  const watch = ({ region }) => call('read-scoreboard', region, undefined, 'GET', `/contests/${contest.id}/scoreboard`)

  return {
    submit,
    streams: {
      submissions: { perSecond: 0.7, mostAtOnce: 4, step: compete },
      scoreboards: { perSecond: 1, mostAtOnce: 4, step: watch },
    },
  }
}
