// What the routes under /api/import answer.

export interface ImportProblem {
  /** The recipe, the address, or the file inside the archive. */
  name: string
  message: string
  /** No recipe was lost: one came in and needs a look, or something beside the recipes was left out. */
  warning?: true
}

export interface ImportedFile {
  id: number
  path: string
  /** `kept`: the library has other content at that path, and it stays. */
  outcome: 'created' | 'unchanged' | 'kept'
  /** Why a file that is named like a document became an attachment. */
  warning?: string
}

export interface ImportReport {
  files: ImportedFile[]
  problems: ImportProblem[]
}
