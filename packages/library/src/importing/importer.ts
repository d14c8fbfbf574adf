import type { ImportReport, LineRole } from '@stockpot/cooklang'
import { joinPath, type Limits, normalizeFolder, type Principal, requireScope } from '@stockpot/core'
import { writablePath } from '@stockpot/documents'
import type { Fetcher } from '../fetching/fetcher.ts'
import { fetchPage, fetchPicture } from './downloads.ts'
import type { Imports, StoredImport, Upload } from './imports.ts'

const PICTURES_AT_ONCE = 6
/** For all of one import's pictures. An old export may link to thousands of sites that no longer answer. */
const PICTURES_MS = 120_000

/** Imports from a file, a link or a text. It waits for other sites here in the main process, where that holds up no worker. */
export class Importer {
  constructor(
    private readonly imports: Imports,
    private readonly fetcher: Fetcher,
    private readonly limits: Limits,
  ) {}

  async fromFile(principal: Principal, upload: Upload): Promise<ImportReport> {
    requireScope(principal, 'recipes:write')
    return this.withPictures(principal, await this.imports.importFile(principal, upload))
  }

  async fromUrl(principal: Principal, { url, folder }: { url: string; folder: string }): Promise<ImportReport> {
    requireFolder(principal, folder)
    const conversion = await this.imports.convertPage(await fetchPage(this.fetcher, url))
    return this.withPictures(principal, await this.imports.addRecipes(principal, conversion, folder))
  }

  async fromText(
    principal: Principal,
    { text, folder, roles }: { text: string; folder: string; roles?: Record<number, LineRole> },
  ): Promise<ImportReport> {
    requireFolder(principal, folder)
    const { files, problems } = await this.imports.addRecipes(
      principal,
      await this.imports.convertText(text, roles),
      folder,
    )
    return { files, problems }
  }

  private async withPictures(principal: Principal, { linked, ...report }: StoredImport): Promise<ImportReport> {
    const signal = AbortSignal.timeout(PICTURES_MS)
    const waiting = linked.values()
    const work = async (): Promise<void> => {
      for (const recipe of waiting) {
        const { picture, problems } = await fetchPicture(this.fetcher, this.limits, recipe, signal)
        report.problems.push(...problems)
        if (picture) await this.imports.addPictures(principal, [{ ...recipe, picture }], report)
      }
    }
    await Promise.all(Array.from({ length: PICTURES_AT_ONCE }, work))
    return report
  }
}

/** Asked before anything is fetched. */
function requireFolder(principal: Principal, folder: string): void {
  requireScope(principal, 'recipes:write')
  writablePath(principal, joinPath(normalizeFolder(folder), 'recipe.cook'))
}
