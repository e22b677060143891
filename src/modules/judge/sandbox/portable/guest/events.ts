// biome-ignore lint/suspicious/noExplicitAny: a listener takes whatever its event carries
export type Listener = (...args: any[]) => unknown

export class EventEmitter {
  #listeners = new Map<string, { listener: Listener; isOnce: boolean }[]>()

  on(name: string, listener: Listener, isOnce = false): this {
    this.#listeners.set(name, [...(this.#listeners.get(name) ?? []), { listener, isOnce }])
    return this
  }

  addListener(name: string, listener: Listener): this {
    return this.on(name, listener)
  }

  once(name: string, listener: Listener): this {
    return this.on(name, listener, true)
  }

  off(name: string, listener: Listener): this {
    this.#listeners.set(name, this.#listeners.get(name)?.filter((each) => each.listener !== listener) ?? [])
    return this
  }

  removeListener(name: string, listener: Listener): this {
    return this.off(name, listener)
  }

  removeAllListeners(name?: string): this {
    if (name === undefined) this.#listeners.clear()
    else this.#listeners.delete(name)
    return this
  }

  setMaxListeners(): this {
    return this
  }

  listenerCount(name: string): number {
    return this.#listeners.get(name)?.length ?? 0
  }

  emit(name: string, ...args: unknown[]): boolean {
    const found = this.#listeners.get(name) ?? []
    if (name === 'error' && found.length === 0) throw args[0]
    for (const { listener, isOnce } of found) {
      if (isOnce) this.off(name, listener)
      listener.apply(this, args)
    }
    return found.length > 0
  }
}

export function once(emitter: EventEmitter, name: string): Promise<unknown[]> {
  return new Promise((resolve) => emitter.once(name, (...args) => resolve(args)))
}

/** The values of the event `name` until the event `last`. Those that nobody is waiting for are kept. */
export function iterate<T>(
  emitter: EventEmitter,
  name: string,
  last: string,
  isOver: boolean,
): AsyncIterableIterator<T> {
  let unread: T[] = []
  let position = 0
  const waiting: ((result: IteratorResult<T>) => void)[] = []
  const END = { value: undefined, done: true } as const
  emitter.on(name, (value: T) => (waiting.length > 0 ? waiting.shift()?.({ value, done: false }) : unread.push(value)))
  emitter.once(last, () => {
    isOver = true
    for (const resolve of waiting.splice(0)) resolve(END)
  })
  return {
    next() {
      if (position < unread.length) return Promise.resolve({ value: unread[position++] as T, done: false })
      unread = []
      position = 0
      return isOver ? Promise.resolve(END) : new Promise((resolve) => waiting.push(resolve))
    },
    [Symbol.asyncIterator]() {
      return this
    },
  }
}
