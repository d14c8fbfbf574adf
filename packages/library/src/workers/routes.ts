// The calls whose size a user chooses, or that need derived data. Any other runs where it is made.
import type { Principal } from '@stockpot/core'
import type { Features } from '../features.ts'
import type { Proposal } from '../suggestions/proposal.ts'
import { costOfTarget, costOfThreads } from '../threads/costs.ts'
import type { ThreadTarget } from '../threads/start.ts'
import { costOfDocuments, costOfLibrary, costOfSuggestions, FILE_COST } from './costs.ts'

export interface Route<Args extends unknown[] = unknown[]> {
  /** Where it runs if it is costly. Writers wait for each other, so they keep no reader from a worker. */
  pool: 'write' | 'read' | 'pattern'
  /** Beyond that of its arguments. */
  cost?(...args: Args): number | Promise<number>
  /**
   * Whether derived data is first brought up to date with all typing. A list must still be given when the store cannot
   * be written (`if-possible`), and need not wait for a long write if only its counts can trail (`if-idle`).
   */
  fresh?: 'always' | 'if-possible' | 'if-idle'
  /** Whether this call moves a file, and so needs every link, up to date. */
  relinks?(...args: Args): boolean | Promise<boolean>
  /** It reads the whole store, so no deadline fits it. */
  unhurried?: true
}

type Routes = {
  [F in keyof Features]?: {
    [M in keyof Features[F]]?: Features[F][M] extends (...args: infer Args) => Promise<unknown> ? Route<Args> : never
  }
}

/** Reading an index entry takes about this share of the time that indexing its text did. */
const LOOKUP_SHARE = 1 / 32
/** A whole text or every occurrence makes many marks, and each reads its document again. */
const MANY_MARKS = 16
/** Each ingredient is looked for in each step. */
const PASTED_CHAR_COST = 16
const RECIPE_ROW_COST = 64

function routesOf({ store }: Features): Routes {
  const always = (): number => Infinity
  const document = (principal: Principal, ref: number | string): Promise<number> =>
    costOfDocuments(store, principal, [ref])
  const stored = (id: number): Promise<number> => store.costOf([id])
  const library = (): Promise<number> => costOfLibrary(store)
  const lookup = async (): Promise<number> => LOOKUP_SHARE * (await library())
  const recipeRows = async (): Promise<number> => RECIPE_ROW_COST * (await store.recipes.count())
  const recipe = async (ref: number | string): Promise<number> =>
    stored(
      Number.isSafeInteger(ref)
        ? Number(ref)
        : ((await store.recipes.bySlug(`${ref}`.trim().toLowerCase()))?.document ?? 0),
    )
  const suggestion = (_: Principal, id: string): Promise<number> => costOfSuggestions(store, 'id', [id])
  const changeSet = (_: Principal, id: string): Promise<number> => costOfSuggestions(store, 'change_set', [id])
  const thread = (principal: Principal, target: ThreadTarget): Promise<number> => costOfTarget(store, principal, target)
  const proposal = async (principal: Principal, { changes }: Proposal): Promise<number> =>
    (changes.some((change) => 'content' in change || ('all' in change && change.all)) ? MANY_MARKS : 1) *
    (await costOfDocuments(
      store,
      principal,
      changes.map(({ path }) => path),
    ))
  const movesAtOnce = (_: unknown, { accept = false, changes }: Proposal): boolean =>
    accept && changes.some((change) => 'moveTo' in change)
  const acceptsMove = async (decision: string, column: 'id' | 'change_set', ids: readonly string[]): Promise<boolean> =>
    decision === 'accept' && store.suggestions.movesFile(column, ids)
  const undoesMove = async (undo: string, column: 'id' | 'change_set', ids: readonly string[]): Promise<boolean> =>
    undo === 'revert' && store.suggestions.movesFile(column, ids)
  const relinking = { pool: 'write', cost: library, fresh: 'always' } as const
  return {
    replicas: {
      computeDifference: { pool: 'read', cost: stored },
      mostSizeOf: { pool: 'read', cost: async (id) => LOOKUP_SHARE * (await stored(id)) },
    },
    updates: { apply: { pool: 'write', cost: document }, createAll: { pool: 'write' } },
    maintenance: { derive: { pool: 'write', cost: (ids) => store.costOf(ids) } },
    documents: {
      list: { pool: 'read', fresh: 'if-idle' },
      get: { pool: 'read', cost: document },
      create: { pool: 'write' },
    },
    files: {
      trash: { pool: 'write', cost: (_, id) => stored(Number.isSafeInteger(id) ? id : 0), fresh: 'if-possible' },
      read: { pool: 'read', cost: document },
      import: {
        pool: 'write',
        cost: (principal, files) =>
          costOfDocuments(
            store,
            principal,
            files.map(({ path }) => path),
          ),
      },
    },
    trash: {
      restore: { pool: 'write', cost: async (principal, id) => (await lookup()) + (await document(principal, id)) },
    },
    moves: { move: relinking, moveFolder: relinking },
    saves: {
      read: { pool: 'read', cost: (principal, _, ids) => costOfDocuments(store, principal, ids) },
      save: {
        pool: 'write',
        cost: (principal, _, saves) =>
          costOfDocuments(
            store,
            principal,
            saves.flatMap((save) => ('moves' in save ? save.moves.map(({ id }) => id) : 'id' in save ? save.id : 0)),
          ),
      },
      saveJson: { pool: 'write' },
      attach: { pool: 'write' },
    },
    history: { list: { pool: 'write', cost: document }, restore: { pool: 'write', cost: always } },
    queries: {
      glob: { pool: 'pattern', cost: always },
      grep: { pool: 'pattern', cost: always, fresh: 'always' },
      search: { pool: 'read', cost: lookup, fresh: 'always' },
      links: {
        pool: 'read',
        cost: async (principal, ref) => (await lookup()) + (await document(principal, ref)),
        fresh: 'always',
      },
    },
    reads: { describe: { pool: 'read', cost: document } },
    collisions: { choose: { pool: 'write', cost: (principal, id) => thread(principal, { thread: id }) } },
    suggesting: {
      type: { pool: 'write', cost: async (principal, id, typed) => typed.length * (await document(principal, id)) },
    },
    suggestions: {
      edit: { pool: 'write', cost: ({ principal }, { path }) => document(principal, path) },
      suggest: { pool: 'write', cost: document },
      propose: { pool: 'write', cost: ({ principal }, given) => proposal(principal, given), relinks: movesAtOnce },
      suggestSet: { pool: 'write', cost: proposal, relinks: movesAtOnce },
    },
    decisions: {
      listPending: { pool: 'read', cost: () => costOfLibrary(store, 'pending'), fresh: 'if-possible' },
      listOthers: { pool: 'read', cost: (principal, { file }) => (file === undefined ? 0 : document(principal, file)) },
      changeSet: { pool: 'read', cost: changeSet },
      decide: { pool: 'write', cost: suggestion, relinks: (_, id, decision) => acceptsMove(decision, 'id', [id]) },
      withdraw: { pool: 'write', cost: suggestion },
      withdrawChangeSet: { pool: 'write', cost: changeSet },
      decideMany: {
        relinks: (_, wanted, decision) =>
          acceptsMove(
            decision,
            'id',
            wanted.map(({ id }) => id),
          ),
        pool: 'write',
        cost: (_, wanted) =>
          costOfSuggestions(
            store,
            'id',
            wanted.map(({ id }) => id),
          ),
      },
      decideChangeSet: {
        pool: 'write',
        cost: changeSet,
        relinks: (_, id, decision) => acceptsMove(decision, 'change_set', [id]),
      },
    },
    undos: {
      suggestion: { pool: 'write', cost: suggestion, relinks: (_, id, undo) => undoesMove(undo, 'id', [id]) },
      changeSet: { pool: 'write', cost: changeSet, relinks: (_, id, undo) => undoesMove(undo, 'change_set', [id]) },
      many: {
        pool: 'write',
        cost: (_, ids) => costOfSuggestions(store, 'id', ids),
        relinks: (_, ids, undo) => undoesMove(undo, 'id', ids),
      },
    },
    reverts: {
      version: { pool: 'write', cost: always },
      contributors: { pool: 'write', cost: library },
      all: { pool: 'write', cost: always, fresh: 'always' },
    },
    authors: { spans: { pool: 'write', cost: document } },
    threads: {
      comment: { pool: 'write', cost: thread },
      setStatus: { pool: 'write', cost: (principal, id) => thread(principal, { thread: id }) },
      get: { pool: 'read', cost: (principal, id) => thread(principal, { thread: id }), fresh: 'if-idle' },
      list: { pool: 'read', cost: (principal, query) => costOfThreads(store, principal, query), fresh: 'if-idle' },
      openIn: { pool: 'read', cost: (principal, file) => costOfThreads(store, principal, { file }) },
    },
    recipes: {
      list: { pool: 'read', cost: recipeRows, fresh: 'if-possible' },
      categories: { pool: 'read', cost: recipeRows, fresh: 'if-possible' },
      get: { pool: 'read', cost: (_, ref) => recipe(ref), fresh: 'if-possible' },
      preview: { pool: 'read' },
      shoppingList: {
        pool: 'read',
        cost: async (_, wanted) =>
          wanted.length > 32
            ? Infinity
            : (await Promise.all(wanted.map(({ slug }) => recipe(slug)))).reduce((a, b) => a + b, 0),
        fresh: 'if-possible',
      },
    },
    shopping: {
      list: { pool: 'read', cost: library, fresh: 'if-possible' },
      forMenu: { pool: 'read', cost: library, fresh: 'if-possible' },
      sources: { pool: 'read', cost: library, fresh: 'if-possible' },
      add: { pool: 'write', cost: library, fresh: 'always' },
      check: { pool: 'write', cost: library, fresh: 'always' },
      change: { pool: 'write', cost: async (_, changes) => changes.length * (await library()), fresh: 'always' },
    },
    recipeWrites: { create: relinking, update: relinking, delete: { pool: 'write', fresh: 'always' } },
    // An archive may unpack to any size.
    imports: {
      convertFile: { pool: 'write', cost: always },
      addAsItIs: { pool: 'write', cost: () => FILE_COST },
      convertPage: { pool: 'read', cost: always },
      convertText: { pool: 'read', cost: (text) => text.length * PASTED_CHAR_COST },
    },
    doctor: { examine: { pool: 'write', cost: library, unhurried: true } },
  }
}

export interface Method {
  route: Route
  run(...args: unknown[]): Promise<unknown>
  /** Makes the feature call this instead, its own methods too. */
  replace(method: (...args: unknown[]) => Promise<unknown>): void
}

/** Every routed method, by a name such as `moves.moveFolder`. */
export function methodsOf(features: Features): Map<string, Method> {
  const methods = new Map<string, Method>()
  for (const [featureName, routes] of Object.entries(routesOf(features))) {
    const feature = Reflect.get(features, featureName)
    for (const [name, route] of Object.entries<Route>(routes as Record<string, Route>)) {
      const replace: Method['replace'] = (method) => void Reflect.set(feature, name, method)
      methods.set(`${featureName}.${name}`, { route, run: feature[name].bind(feature), replace })
    }
  }
  return methods
}
