import { storeTry } from './assignments.ts'
import { expectStatus } from './client.ts'
import { storeContest, storeContestSubmission, storeEntrant, storeStaff } from './contests.ts'
import { storeAssignment, storeCourse } from './courses.ts'
import { importProblem } from './judge.ts'
import { generateClass } from './similarity-set.ts'

const answers = generateClass(1)

/** A renamed and reordered copy in C++, its original, and an answer that is unlike both. */
export const COPY = answers.find(({ disguise, language }) => disguise === 'reordered' && language === 'cpp')
export const ORIGINAL = answers[COPY.original]
export const OTHER = { language: 'cpp', source: '#include <cstdio>\nint main() { puts("0"); }\n' }

export const sourceOf = ({ language, source }) => ({ language, source })

export async function runCheck(server, person, path) {
  expectStatus(await person.post(path), 202)
  await server.drain()
  return expectStatus(await person.get(`${path}/pairs`), 200).items
}

/** `copier` has sent a copy of what `author` sent. */
export async function assignmentWithCopy(server, teacher, author, copier) {
  const course = await storeCourse(server, teacher, { students: [author, copier] })
  const assignment = await storeAssignment(server, course, [await importProblem(server)])
  await storeTry(server, assignment, author, 'A', 'AC', sourceOf(ORIGINAL))
  await storeTry(server, assignment, copier, 'A', 'AC', sourceOf(COPY))
  return { course, assignment, problemId: assignment.problems[0].id, path: `/assignments/${assignment.id}/similarity` }
}

/** Bats have sent a copy of what Owls, whose member is `member`, sent. */
export async function contestWithCopy(server, judge, member) {
  const contest = await storeContest(server, undefined, { problems: [await importProblem(server)] })
  await storeStaff(server, contest, judge, 'judge')
  const owls = await storeEntrant(server, contest, 'Owls', { members: [member] })
  const bats = await storeEntrant(server, contest, 'Bats')
  await storeContestSubmission(server, contest, owls, member, 'A', 0, 'AC', sourceOf(ORIGINAL))
  const copy = await storeContestSubmission(server, contest, bats, member, 'A', 0.5, 'AC', sourceOf(COPY))
  return { contest, copy, problemId: contest.problems[0].id, path: `/contests/${contest.id}/jury/similarity` }
}
