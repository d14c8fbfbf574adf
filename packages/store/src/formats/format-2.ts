import type { Sql } from '../driver.ts'
import { migrateAccess } from './format-2-access.ts'
import { migrateAttachments } from './format-2-attachments.ts'
import { migrateLimits } from './format-2-limits.ts'
import { migrateTrash } from './format-2-trash.ts'

export async function toFormat2(sql: Sql): Promise<void> {
  await migrateAccess(sql)
  await migrateLimits(sql)
  await migrateTrash(sql)
  await migrateAttachments(sql)
}
