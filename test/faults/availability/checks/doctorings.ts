import { acknowledged, entriesOf, isRedirected, keyOf } from '../history.ts'
import { PAUSE, refusedReads } from './coverage.ts'
import { CLICK_WINDOW_MS, clickAccounts, redirectsToOlderKeys, visitsAfterWithdrawal } from './redirects.ts'

const first = (history, op) => acknowledged(history, op)[0]
const rowOf = (rows, { answer }) => rows.find((row) => row.id === answer.id)
const remove = (rows, row) => rows.splice(rows.indexOf(row), 1)
const faultOf = (history, name) => entriesOf(history, 'fault').find((fault) => fault.name === name)
const during = (fault, requests) => requests.filter(({ start, end }) => start > fault.start && end < fault.end)
const livePost = ({ posts }) => posts.find((post) => !post.is_deleted && post.visibility === 'public')
const fanOutOf = (state) => state.fanOuts.find(({ id }) => id === livePost(state).id)

/** Lets a read succeed that had to be refused after this kind of change. */
const leakAfter = (op, region) => (history) => {
  const isCause = (read) => (change) => change.end < read.start && [read.subject, read.user].includes(change.subject)
  const read = refusedReads(history).find(
    (each) => each.region === region && acknowledged(history, op).some(isCause(each)),
  )
  Object.assign(read, { status: 200, answer: { id: read.subject } })
}

/** Each changes a sound history or its final state in one way, which the check that it stands under must find. */
export const DOCTORINGS = {
  lostWrites: {
    'a link is gone': (_, state) => remove(state.links, state.links[0]),
    'a link leads elsewhere': (_, state) => (state.links.find((link) => !link.is_deleted).url = 'https://example.com/'),
    'a post is gone': (history, state) => remove(state.posts, rowOf(state.posts, first(history, 'post'))),
    'a post is deleted unasked': (_, state) => (livePost(state).is_deleted = true),
    'a submission is gone': (history, { submissions }) =>
      remove(submissions, rowOf(submissions, first(history, 'submit'))),
  },
  undoneChanges: {
    'a restriction is undone': (history, { posts }) =>
      (posts.find(({ id }) => id === first(history, 'restrict-post').subject).visibility = 'public'),
    'a take-down is undone': (history, { links }) =>
      (links.find(({ short_key }) => short_key === first(history, 'take-down-link').subject).is_taken_down = false),
  },
  keysIssuedTwice: {
    'two links get one key': (history) =>
      (acknowledged(history, 'shorten')[1].answer = first(history, 'shorten').answer),
  },
  surplusWrites: {
    'a submission is stored twice': (_, { submissions }) => submissions.push({ ...submissions[0], id: 'again' }),
    'a refused submission is stored': (history) => (first(history, 'submit').status = 422),
  },
  unreadOwnWrites: { 'a writer gets 404': (history) => (first(history, 'read-own').status = 404) },
  wrongVerdicts: {
    'a submission has no judging': (_, { judgings }) => judgings.pop(),
    'a submission has two': (_, { judgings }) => judgings.push({ ...judgings[0], id: 'again' }),
    'a judging never ends': (_, { judgings }) => (judgings[0].status = 'running'),
    'a submission shows another judging': (_, { submissions }) => (submissions[0].judging_id = 'other'),
    'a fault becomes a verdict': (_, { submissions, judgings }) => {
      for (const row of [submissions[0], judgings.find(({ id }) => id === submissions[0].judging_id)])
        row.verdict = 'JE'
    },
  },
  wrongScoreboards: {
    'a try is counted twice': (_, { scoreboards }) => (scoreboards.far[0].penalty += 20),
    'a row is missing': (_, { scoreboards }) => scoreboards.home.pop(),
    'the order is stale': (_, { scoreboards }) => scoreboards.home.reverse(),
  },
  hiddenPostsShown: {
    'a restricted post, far away': leakAfter('restrict-post', 'far'),
    'a deleted post, at home': leakAfter('delete-post', 'home'),
    'a post of a blocker': leakAfter('block', 'far'),
    'a private post in a feed': (history) => {
      const made = acknowledged(history, 'post').find(({ body }) => body.visibility === 'private')
      acknowledged(history, 'read-feed')
        .findLast(({ user }) => user !== made.user)
        .answer.items.push(made.answer)
    },
  },
  unfinishedFanOuts: {
    'a fan-out never ends': (_, state) => (fanOutOf(state).state = 'waiting'),
    'an inbox is skipped': (_, state) => fanOutOf(state).reached--,
    'the followers are forgotten': (_, state) =>
      state.fanOuts.map((row) => Object.assign(row, { audience: 0, reached: 0 })),
  },
  overCountedClicks: {
    'one click too many': (history, state) => {
      const [{ key, redirected, mayGain }] = clickAccounts(history, state)
      state.clicks[key] = redirected + mayGain + 1
    },
    'a click with no visit': (_, state) => (state.clicks.unvisited = 1),
  },
  lostClicks: {
    'one click too few': (history, state) => {
      const [{ key, redirected, mayLose }] = clickAccounts(history, state)
      state.clicks[key] = redirected - mayLose - 1
    },
    'a loss from before the last second': (history, state) => {
      for (const { key, redirected, mayLose } of clickAccounts(history, state)) state.clicks[key] = redirected - mayLose
      for (const { killed } of entriesOf(history, 'fault')) if (killed) killed.start = killed.end += CLICK_WINDOW_MS
    },
  },
  tooFewRedirects: {
    'just over one in 10,000 fails': (history) => {
      const visits = redirectsToOlderKeys(history)
      for (const visit of visits.slice(0, Math.floor(visits.length / 10_000) + 1)) visit.status = 503
    },
    'too few are tried': (history, state) => (state.leastRedirects = redirectsToOlderKeys(history).length + 1),
  },
  wrongRedirects: {
    'a live link is unknown': (history) => (entriesOf(history, 'redirect')[0].status = 404),
    'a live link is gone': (history) => (entriesOf(history, 'redirect')[0].status = 410),
    'a link leads elsewhere': (history) => (history.find(isRedirected).location = 'https://example.com/'),
  },
  withdrawnLinksFollowed: {
    'a link outlives its second': (history) => (visitsAfterWithdrawal(history)[0].status = 302),
  },
  uncleanAnswers: {
    'a 500': (history) => (first(history, 'post').status = 500),
    'a 503 with no Retry-After': (history) => (first(history, 'post').status = 503),
    'a lost login': (history) => (first(history, 'read-feed').status = 401),
    'no answer': (history) => (first(history, 'read-feed').status = 0),
  },
  needlessFailures: {
    'a redirect fails in the rolling restart, in place of its one write': (history) => {
      const restart = faultOf(history, 'restart every process')
      during(restart, entriesOf(history, 'shorten'))[0].status = 409
      during(restart, entriesOf(history, 'redirect'))[0].status = 502
    },
    'two writes fail in the rolling restart': (history) =>
      (during(faultOf(history, 'restart every process'), entriesOf(history, 'post'))[0].status = 502),
    "a killed process's neighbour fails": (history) => {
      const { killed } = faultOf(history, 'kill an app process')
      history.push({
        ...first(history, 'shorten'),
        start: killed.start,
        end: killed.end,
        status: 502,
        servers: ['other'],
      })
    },
  },
  gapsInTheLoad: {
    'a fault never struck': (history) => remove(history, faultOf(history, PAUSE)),
    'nothing is posted far away': (history) => entriesOf(history, 'post').map((post) => (post.region = 'home')),
    'no withdrawn link is tried in the pause': (history) => {
      const keys = new Set(during(faultOf(history, PAUSE), entriesOf(history, 'visit-doomed')).map(keyOf))
      for (const visit of entriesOf(history, 'visit-doomed')) if (keys.has(keyOf(visit))) visit.region = 'home'
    },
  },
}
