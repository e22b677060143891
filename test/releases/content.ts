import { expect } from 'vitest'
import { addDemo } from '../../src/modules/site/index.ts'
import { readCards, share } from '../harness/activity.ts'
import { storeTry } from '../harness/assignments.ts'
import { expectStatus } from '../harness/client.ts'
import { storeContest, storeContestSubmission, storeEntrant } from '../harness/contests.ts'
import { storeAssignment, storeCourse } from '../harness/courses.ts'
import { follow, publish } from '../harness/feed.ts'
import { comment, publishImage } from '../harness/feed-posts.ts'
import { importProblem, storeJudged } from '../harness/judge.ts'
import { shorten, follow as visit } from '../harness/links.ts'
import { postAbout } from '../harness/spoilers.ts'

/** Gives every module some data. Returns the callers, and the questions whose answers show that data. */
export async function addContent(server, mail) {
  const [ann, ben] = [await server.signUp('ann', 'admin'), await server.signUp('ben')]
  const { accounts, modules } = server.app
  const { apiKey } = await accounts.createUser({ username: 'robot', role: 'user', withApiKey: true })

  const notice = { text: 'Closed on Sunday', level: 'info' }
  expectStatus(await ann.patch('/admin/site', { name: 'North High', notice }), 200)
  expectStatus(await ann.post('/admin/invitations', { role: 'setter' }), 201)
  expectStatus(await ben.put('/me/email', { address: 'ben@school.example', current_password: ben.password }), 200)
  const [{ token }] = await mail.take(server)
  expectStatus(await server.guest.post('/auth/verify-email', { token }), 200)

  await follow(ben, ann)
  const post = await publish(ann, 'Hello @ben, こんにちは 😀 `a < b`')
  await comment(ben, post, 'A comment')
  await ben.put(`/posts/${post.id}/like`)
  await publish(ann, 'For followers', 'followers')
  await publish(ann, 'For me alone', 'private')
  const picture = await publishImage(ann)

  const link = await shorten(ben, { url: 'https://example.org/generated' })
  await shorten(ben, { custom_alias: 'sale', title: 'A sale', tags: ['print'] })
  await visit(server, 'sale')
  await server.flushClicks()

  const problem = await importProblem(server)
  await importProblem(server, {}, { name: 'hidden', visibility: 'hidden' })
  const solved = await storeJudged(server, ben, problem, 'AC')
  await storeJudged(server, ben, problem, 'WA')
  const contest = await storeContest(server, ann, { problems: [problem] })
  const team = await storeEntrant(server, contest, 'Team', { members: [ben] })
  await storeContestSubmission(server, contest, team, ben, 'A', 0, 'AC')
  const course = await storeCourse(server, ann, { students: [ben] })
  await storeTry(server, await storeAssignment(server, course, [problem]), ben, 'A', 'AC', { score: 100 })

  // Another problem, since the running contest hides the posts about its own.
  const open = await importProblem(server, { 'statement/problem.en.md': 'Open' }, { name: 'open' })
  await share(ann)
  await storeJudged(server, ann, open, 'AC')
  expect(await readCards(server, ben)).toContainEqual(expect.objectContaining({ kind: 'solves' }))
  const spoiler = await postAbout(ann, open, 'Sort first')
  const shared = expectStatus(await ben.post('/shares', { kind: 'problem', id: open.id }), 200)

  // The judge's samples are left out for their size.
  await addDemo(accounts, [modules.feed, modules.links], await accounts.firstAdmin())
  await server.drain()
  expectStatus(await server.as({ 'x-api-key': apiKey }).get('/me'), 200)

  const by = (who, paths) => paths.map((path) => `${who} ${path}`)
  const questions = [
    ...by('robot', ['/me', '/problems', `/posts/${post.id}`]),
    ...by('ann', ['/me', '/feed?order=latest', '/links', `/contests/${contest.id}/scoreboard`]),
    ...by('ann', [`/courses/${course.id}/gradebook`, `file ${new URL(picture.media[0].url, server.url).pathname}`]),
    ...by('ben', ['/feed?order=latest', `/posts/${post.id}/comments`, '/notifications', '/stats/sale']),
    ...by('ben', [`/problems/${problem.id}`, `/submissions/${solved.id}`, `/contests/${contest.id}`]),
    ...by('ann', ['/site', '/admin/invitations', '/me/activity-sharing', `/posts/${spoiler.id}`]),
    ...by('ben', ['/me/email', `/posts?subject=problem:${open.id}`]),
    ...by('visit', ['sale', link.short_key, shared.short_key]),
  ]
  return { logins: ['ann', 'ben'], password: ann.password, apiKey, questions }
}

export async function logInAll(server, { logins, password, apiKey }) {
  const people = { robot: server.as({ 'x-api-key': apiKey }) }
  for (const name of logins) people[name] = await server.logIn(name, password)
  return people
}
