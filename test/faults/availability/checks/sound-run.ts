import { REGIONS } from '../history.ts'
import { PAUSE } from './coverage.ts'

const MINUTE = 60_000
const KILLED = '127.0.0.1:1'

/** A small run that keeps every promise, and uses each freedom that the promises leave. */
export function soundRun() {
  const history = []
  const state = { links: [], posts: [], submissions: [], judgings: [], fanOuts: [], clicks: {}, leastRedirects: 8 }
  let now = 0
  const tick = () => (now += 10)
  const add = (op, fields) => {
    history.push({ op, region: 'home', user: 'ann', start: tick(), end: now + 5, status: 200, ...fields })
    return history.at(-1)
  }

  function shorten(region, short_key = `key${now}`, row = {}) {
    const url = `https://example.org/${short_key}`
    add('shorten', { region, body: { url }, answer: { short_key } })
    state.links.push({ short_key, url, is_active: 1, ...row })
  }
  function post(region, visibility, row = {}) {
    const answer = { id: `post${now}`, text: `Post ${now}` }
    add('post', { region, body: { text: answer.text, visibility }, answer })
    state.posts.push({ ...answer, visibility, ...row })
    state.fanOuts.push({ id: answer.id, state: 'pushed', audience: 1, reached: 1 })
    return answer
  }
  function submit(region, deserves, minute, fields) {
    const [id, source] = [`run${now}`, `# ${now}`]
    add('submit', { region, status: 202, body: { source }, answer: { id }, deserves, ...fields })
    const row = { id, source, author_id: 'ann', problem_id: 'p', created_at: minute * MINUTE }
    state.submissions.push({ ...row, judging_id: `j${id}`, verdict: deserves })
    state.judgings.push({ id: `j${id}`, submission_id: id, status: 'done', verdict: deserves })
  }
  const visit = (op, region, key, fields) =>
    add(op, {
      region,
      method: 'GET',
      path: `/${key}`,
      status: 302,
      location: `https://example.org/${key}`,
      servers: ['127.0.0.1:2'],
      ...fields,
    })
  const refuse = (region, user, { id }) => add('read-post', { region, user, subject: id, status: 404 })

  function fault(name, happen, fields) {
    const start = tick()
    const more = happen()
    for (const region of REGIONS) {
      visit('redirect', region, 'live')
      shorten(region)
      submit(region, 'WA', 30)
      const items = [post(region, 'followers')]
      add('read-feed', { region, user: 'ben', answer: { items } })
    }
    history.push({ op: 'fault', name, start, end: tick(), ...fields, ...more })
  }

  add('follow', { user: 'ben', subject: 'ann' })
  shorten('home', 'live')
  shorten('home', 'doomed', { is_taken_down: true })
  add('read-own', { region: 'far' })
  const open = post('home', 'public')
  const restricted = post('home', 'public', { visibility: 'private' })
  const deleted = post('home', 'public', { is_deleted: true, text: '' })
  add('read-post', { answer: post('home', 'private') })
  submit('home', 'WA', 1)

  fault(PAUSE, () => {
    const change = add('restrict-post', { subject: restricted.id, body: { visibility: 'private' } })
    add('read-post', { user: 'ben', start: change.end - 1, answer: restricted })
    refuse('far', 'ben', restricted)
    add('delete-post', { subject: deleted.id, status: 204 })
    refuse('home', 'ben', deleted)
    add('block', { subject: 'stranger' })
    refuse('far', 'stranger', open)
    add('unblock', { subject: 'stranger' })
    add('read-post', { user: 'stranger', answer: open })
    add('take-down-link', { subject: 'doomed', status: 204 })
    now += 980
    visit('visit-doomed', 'far', 'doomed')
    now += 10
    visit('visit-doomed', 'far', 'doomed', { status: 410 })
  })
  fault('kill an app process', () => {
    visit('redirect', 'home', 'live', { servers: [KILLED] })
    now += 980
    const { start, end } = add('shorten', { body: { url: 'https://example.org/cut' }, status: 502, servers: [KILLED] })
    return { killed: { server: KILLED, start, end } }
  })
  const unanswered = { status: 503, retryAfter: '2', answer: undefined }
  fault('kill the PostgreSQL primary', () => submit('far', 'AC', 9, unanswered), { mayFailRequests: true })
  const reset = { body: { url: 'https://example.org/reset' }, status: 502 }
  fault('restart every process', () => void add('shorten', reset), { stopsListeners: true })

  const names = ['ann', 'ben']
  const row = (name) => ({ id: `e${name}`, name, organisation: null, is_official: true, group_ids: [] })
  const cell = { problem_id: 'A', tries: 2, pending: 0, solved_minute: 9, score: 1, is_first: true }
  const scoreboard = () => [
    { ...row('ann'), rank: 1, solved: 1, score: 1, penalty: 29, last_solved_minute: 9, cells: [cell] },
    { ...row('ben'), rank: 2, solved: 0, score: 0, penalty: 0, last_solved_minute: null, cells: [] },
  ]
  Object.assign(state, {
    // Of nine redirects, the killed process's one is lost.
    clicks: { live: 8 },
    contest: { rules: 'icpc', starts_at: 0, ends_at: 300 * MINUTE, penalty_minutes: 20, free_verdicts: '["CE"]' },
    problems: [{ id: 'A', problem_id: 'p', weight: 1 }],
    entrants: names.map((name) => ({ id: `e${name}`, user_id: name, name, is_official: 1 })),
    scoreboards: { home: scoreboard(), far: scoreboard() },
    faultNames: history.filter(({ op }) => op === 'fault').map(({ name }) => name),
  })
  return { history, state }
}
