import type { Sql } from '../driver.ts'

export async function migrateLimits(_sql: Sql): Promise<void> {}
