import type { Sql } from '../driver.ts'

export async function migrateTrash(_sql: Sql): Promise<void> {}
