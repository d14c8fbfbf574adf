import type { Sql } from '../driver.ts'

export async function migrateAccess(_sql: Sql): Promise<void> {}
