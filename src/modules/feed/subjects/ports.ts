import type { SubjectName } from '../../../contracts/feed/posts.ts'
import type { User } from '../../accounts/index.ts'

const DEADLINE_MS = 2000

/** Gives those of the subjects whose posts the viewer may get now. A guest is undefined. */
export type SubjectPort = (viewer: User | undefined, subjects: string[]) => Promise<Set<string>>

export interface SubjectDetails {
  name: SubjectName
  /** No post about it can spoil it for this viewer any more. */
  isSolved: boolean
}

/** Describes those of the subjects that the viewer may know of, and so write about. It opens no post. */
export type SubjectDetailsPort = (viewer: User | undefined, subjects: string[]) => Promise<Map<string, SubjectDetails>>

export interface SubjectPorts {
  subjects?: SubjectPort | undefined
  subjectDetails?: SubjectDetailsPort | undefined
}

/** Undefined when the port fails or is late. */
export async function askPort<Answer>(
  ask: () => Promise<Answer> | undefined,
  onFailed: (error: unknown) => void,
): Promise<Answer | undefined> {
  let timer: NodeJS.Timeout | undefined
  try {
    return await new Promise<Answer | undefined>((resolve, reject) => {
      timer = setTimeout(() => reject(new Error('The subject port did not answer')), DEADLINE_MS)
      Promise.resolve(ask()).then(resolve, reject)
    })
  } catch (error) {
    onFailed(error)
    return undefined
  } finally {
    clearTimeout(timer)
  }
}
