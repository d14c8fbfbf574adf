import type { Entry, Store } from '@stockpot/store'

export interface EntryOptions {
  /** Whose it is, for `of` and `removeOf`. */
  owner?: string
  /** How long it lasts. Without this, until it is removed. */
  ttlMs?: number
}

/**
 * JSON values by name, kept in the store so that they survive a restart and every node has them. It checks no rights.
 * Names and owners must be short and made by us, never taken from a request unchecked for length.
 */
export class KeyValueStore<T> {
  constructor(
    private readonly store: Store,
    private readonly namespace: string,
  ) {}

  get(name: string): Promise<Entry<T> | undefined> {
    return this.store.entries.get(this.namespace, name)
  }

  /** An owner's entries, the most recently written first. */
  of(owner: string): Promise<Entry<T>[]> {
    return this.store.entries.of(this.namespace, owner)
  }

  put(name: string, value: T, options: EntryOptions = {}): Promise<void> {
    return this.store.entries.put(this.namespace, entryOf(name, value, options))
  }

  /** In one transaction. */
  async putAll(values: ReadonlyMap<string, T>): Promise<void> {
    if (values.size === 0) return
    await this.store.transaction(async ({ entries }) => {
      for (const [name, value] of values) await entries.put(this.namespace, entryOf(name, value, {}))
    })
  }

  /** Replaces a value under a lock, so that of several racers each sees the one before. Undefined leaves it as it is. */
  update(
    name: string,
    change: (value: T | undefined) => T | undefined,
    options: EntryOptions = {},
  ): Promise<T | undefined> {
    return this.store.transaction(async ({ entries }) => {
      await entries.lock(this.namespace, name)
      const value = change((await entries.get<T>(this.namespace, name))?.value)
      if (value !== undefined) await entries.put(this.namespace, entryOf(name, value, options))
      return value
    })
  }

  /** Resolves to whether this call removed it, so that a one-time value has one winner. */
  remove(name: string): Promise<boolean> {
    return this.store.entries.remove(this.namespace, name)
  }

  removeOf(owner: string): Promise<void> {
    return this.store.entries.removeOf(this.namespace, owner)
  }
}

function entryOf<T>(name: string, value: T, { owner = '', ttlMs }: EntryOptions): Entry<T> {
  const updatedAt = Date.now()
  return { name, owner, value, updatedAt, expiresAt: ttlMs === undefined ? null : Math.round(updatedAt + ttlMs) }
}
