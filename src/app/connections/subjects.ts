import { hasScope, type User } from '../../modules/accounts/index.ts'
import type { SubjectDetails, SubjectPorts } from '../../modules/feed/index.ts'
import type { JudgeModule } from '../../modules/judge/index.ts'

/** The subjects `KIND:ID` of one kind. */
export interface SubjectKind {
  /** Those of the ids whose posts the viewer may get. */
  findOpen(viewer: User | undefined, ids: string[]): Promise<Iterable<string>>
  /** By id. People can write only about a kind that has this. */
  describe?(viewer: User | undefined, ids: string[]): Promise<Iterable<[string, SubjectDetails]>>
}

function problems({ discussion }: JudgeModule): SubjectKind {
  /** A key that cannot read the judge learns only of the problems that a guest can. */
  async function inScope(viewer: User | undefined, ids: string[]): Promise<string[]> {
    if (!viewer || hasScope(viewer, 'judge:read')) return ids
    return (await discussion.describe(undefined, ids)).map(({ id }) => id)
  }
  return {
    findOpen: (viewer, ids) => discussion.findOpen(viewer, ids),
    async describe(viewer, ids) {
      const [known, openToAll] = await Promise.all([
        discussion.describe(viewer, await inScope(viewer, ids)),
        // Only a hint for sharing, whose failure must not keep anyone from posting.
        discussion.findOpen(undefined, ids).catch((): string[] => []),
      ])
      return known.map(({ id, slug, title, titles, isSolved }) => {
        const path = slug === null ? null : `/problems/${slug}`
        return [id, { name: { title, titles, path, is_open: openToAll.includes(id) }, isSolved }]
      })
    },
  }
}

/** Asks each kind once. A subject of no known kind gets no answer, which hides its posts. */
function toPorts(kinds: Record<string, SubjectKind>): SubjectPorts {
  async function askEach<Item>(
    subjects: string[],
    ask: (kind: SubjectKind, ids: string[], prefix: string) => Promise<Item[]>,
  ): Promise<Item[]> {
    const answers = Object.entries(kinds).map(([name, kind]) => {
      const prefix = `${name}:`
      const ids = subjects.flatMap((subject) => (subject.startsWith(prefix) ? subject.slice(prefix.length) : []))
      return ids.length > 0 ? ask(kind, ids, prefix) : []
    })
    return (await Promise.all(answers)).flat()
  }
  return {
    subjects: async (viewer, subjects) =>
      new Set(
        await askEach(subjects, async (kind, ids, prefix) =>
          Array.from(await kind.findOpen(viewer, ids), (id) => prefix + id),
        ),
      ),
    subjectDetails: async (viewer, subjects) =>
      new Map(
        await askEach(subjects, async (kind, ids, prefix) =>
          Array.from((await kind.describe?.(viewer, ids)) ?? [], ([id, details]) => [prefix + id, details] as const),
        ),
      ),
  }
}

/** What posts can be about. With the judge off there is nothing, and only their authors get such posts. */
export function connectSubjects(judge: JudgeModule | undefined): SubjectPorts {
  return judge ? toPorts({ problem: problems(judge) }) : {}
}
