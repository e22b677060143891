/** A set of texts that all processes share, from which each is handed out once. Any of it may be lost. */
export interface Pool {
  /** Removes one member and returns it, in one step. Undefined when there is none. */
  take(): Promise<string | undefined>
  /** For up to a few thousand at once. */
  add(members: string[]): Promise<void>
  size(): Promise<number>
}

/** Names begin with their module: `links:…`. */
export type Pools = (name: string) => Pool

export function createMemoryPools(): Pools {
  // Taking from the front of a large Set grows slow, so a stack says which member is next.
  const pools = new Map<string, { members: Set<string>; stack: string[] }>()
  return (name) => {
    const { members, stack } = pools.get(name) ?? { members: new Set<string>(), stack: [] }
    pools.set(name, { members, stack })
    return {
      async take() {
        const member = stack.pop()
        if (member !== undefined) members.delete(member)
        return member
      },
      async add(added) {
        for (const member of added) {
          if (!members.has(member)) stack.push(member)
          members.add(member)
        }
      },
      size: async () => members.size,
    }
  }
}
